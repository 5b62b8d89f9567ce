using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Sightline.Interop;

internal abstract class NativeHandle() : SafeHandle(IntPtr.Zero, ownsHandle: true)
{
    public override bool IsInvalid => handle == IntPtr.Zero;

    protected abstract void Destroy();

    protected override bool ReleaseHandle()
    {
        Destroy();
        return true;
    }
}

internal sealed class PolicyHandle : NativeHandle
{
    protected override void Destroy() => Native.sightline_destroy_policy(handle);
}

internal sealed class LevelHandle : NativeHandle
{
    public static readonly LevelHandle None = new();

    protected override void Destroy() => Native.sightline_destroy_level(handle);
}

internal sealed class NavmeshHandle : NativeHandle
{
    public static readonly NavmeshHandle None = new();

    protected override void Destroy() => Native.sightline_destroy_navmesh(handle);
}

internal sealed class WorldHandle : NativeHandle
{
    private readonly List<GCHandle> _userData = [];

    // Weak, so that a callback which refers to its world does not keep that from being collected.
    public IntPtr UserDataFor(object target)
    {
        GCHandle reference = GCHandle.Alloc(target, GCHandleType.Weak);
        _userData.Add(reference);
        return GCHandle.ToIntPtr(reference);
    }

    protected override void Destroy()
    {
        Native.sightline_destroy_world(handle);
        foreach (GCHandle reference in _userData) reference.Free();
    }
}
