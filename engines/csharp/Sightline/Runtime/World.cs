using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Threading;
using Sightline.Interop;
using static Sightline.Interop.Arguments;
using static Sightline.Interop.Native;

namespace Sightline;

/// <summary>Whether anything outside the ignored layers blocks the line. The list is valid only in the call.</summary>
public delegate bool RayCallback(Vec3 from, Vec3 to, IReadOnlyList<string> ignoredLayers);

/// <summary>Runs the task for each index below the count, on any threads, as <c>Parallel.For</c> does.</summary>
public delegate void ParallelFor(int count, Action<int> task);

/// <summary>
/// The runtime of sightline.h, for one thread at a time. Times are seconds since the world began. A call that is
/// refused throws a <see cref="SightlineException"/>.
/// </summary>
public sealed unsafe partial class World : IDisposable
{
    private readonly WorldHandle _world;
    private readonly IntPtr _userData;
    private ExceptionDispatchInfo? _deferred;

    internal Names Names { get; } = new();
    internal RayCallback? IsBlocked { get; private set; }
    internal ParallelFor? JobSystem { get; private set; }

    public World(Policy policy, Level? level = null, Navmesh? navmesh = null)
    {
        NativeError error;
        Status status = sightline_create_world(
            policy.Handle, level?.Handle ?? LevelHandle.None, navmesh?.Handle ?? NavmeshHandle.None,
            out _world, &error);
        Arguments.Check(status, &error);
        _userData = _world.UserDataFor(this);
    }

    public void Dispose() => _world.Dispose();

    /// <summary>It is asked about each line that the level leaves clear, and must not use the world.</summary>
    public void SetRayCallback(RayCallback? isBlocked)
    {
        Check(sightline_set_ray_callback(_world, isBlocked is null ? IntPtr.Zero : Callbacks.Ray, _userData));
        IsBlocked = isBlocked;
    }

    /// <summary>Spreads each tick over threads, on which the ray callback then runs too. Null undoes that.</summary>
    public void SetJobSystem(int threadCount, ParallelFor? parallelFor)
    {
        IntPtr function = parallelFor is null ? IntPtr.Zero : Callbacks.ParallelFor;
        Check(sightline_set_job_system(_world, (nuint)threadCount, function, _userData));
        JobSystem = parallelFor;
    }

    /// <summary>Spreads the observers over the ticks of each sight's interval. Only before the first tick.</summary>
    public void SetStagger(bool staggered) => Check(sightline_set_stagger(_world, Flag(staggered)));

    /// <summary>Shuts or opens a door, by its index in the level's objects.</summary>
    public void SetObjectPresent(int index, bool present) =>
        Check(sightline_set_object_present(_world, (nuint)index, Flag(present)));

    /// <summary>Turns an object from where the level has it, in degrees about the hinge, and then shifts it.</summary>
    public void SetObjectPose(int index, Vec3 offset, double turn = 0, Vec3 hinge = default) =>
        Check(sightline_set_object_pose(_world, (nuint)index, &offset, turn, &hinge));

    /// <summary>While the object is present, NPCs' paths go round it and it muffles.</summary>
    public void SetDoor(int index, DoorSettings settings)
    {
        var door = new NativeDoor
        {
            Muffle = settings.Muffle,
            Baked = Flag(settings.Baked),
            NpcsOpen = Flag(settings.NpcsOpen != null),
            OpensWithin = settings.NpcsOpen?.Within ?? 0,
            ShutsAfterNs = settings.NpcsOpen?.ShutsAfter is { } seconds ? Nanoseconds(seconds) : -1,
        };
        Check(sightline_set_door(_world, (nuint)index, &door));
    }

    /// <summary>Replaces all the world's volumes.</summary>
    public void SetVolumes(IEnumerable<WorldVolume> volumes)
    {
        using var pins = new Pins();
        WorldVolume[] given = volumes.ToArray();
        NativeVolume[] all = given.Select(one => new NativeVolume
        {
            Kind = one.Kind,
            Min = one.Min,
            Max = one.Max,
            Layer = pins.Add(one.Layer),
            Factor = one.Factor,
            Reveal = one.Reveal,
        }).ToArray();
        NativeVolumeOptions[] options = given.Select(one => new NativeVolumeOptions
        {
            Density = one.Density ?? 0,
            Thin = Convert.ToByte(one.Density.HasValue),
            SeeOut = Convert.ToByte(one.SeeOut),
            StopsTouch = Convert.ToByte(one.StopsTouch),
        }).ToArray();
        Check(sightline_set_volumes_with_options(_world, all, options, (nuint)all.Length));
    }

    public void SetSeed(ulong seed) => Check(sightline_set_seed(_world, seed));

    public byte[] Save()
    {
        Check(sightline_save(_world, out IntPtr bytes, out nuint size));
        byte[] copy = new byte[size];
        Marshal.Copy(bytes, copy, 0, copy.Length);
        GC.KeepAlive(_world);
        return copy;
    }

    public void Restore(byte[] snapshot)
    {
        Check(sightline_restore(_world, snapshot, (nuint)snapshot.Length));
        ReadEvents();
    }

    internal void Defer(Exception error) =>
        Interlocked.CompareExchange(ref _deferred, ExceptionDispatchInfo.Capture(error), null);

    private void Check(Status status)
    {
        string? refusal = status == Status.Ok ? null : Text(sightline_last_error(_world));
        GC.KeepAlive(this); // Callbacks find it through a weak reference.
        if (refusal is not null) throw new SightlineException(status, refusal);
    }

    // For the calls in which callbacks run.
    private void CheckRun(Status status)
    {
        ExceptionDispatchInfo? deferred = _deferred;
        _deferred = null;
        if (status == Status.Ok) ReadEvents();
        deferred?.Throw();
        Check(status);
    }
}
