// What worlds share. Each never changes, and may be disposed of while worlds still use it.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using Sightline.Interop;
using static Sightline.Interop.Arguments;

namespace Sightline;

public sealed class Policy : IDisposable
{
    internal readonly PolicyHandle Handle;

    /// <summary>Reads the text of a policy file. The name stands for the file in messages.</summary>
    public unsafe Policy(string text, string? name = null)
    {
        byte[] bytes = Encoding.UTF8.GetBytes(text);
        NativeError error;
        Check(Native.sightline_load_policy(bytes, (nuint)bytes.Length, Utf8(name), out Handle, &error), &error);
    }

    public void Dispose() => Handle.Dispose();
}

public sealed class Navmesh : IDisposable
{
    internal readonly NavmeshHandle Handle;

    /// <summary>Reads the bytes of a Detour MSET file, such as <c>sightline bake</c> writes.</summary>
    public unsafe Navmesh(byte[] bytes, string? name = null)
    {
        NativeError error;
        Check(Native.sightline_load_navmesh(bytes, (nuint)bytes.Length, Utf8(name), out Handle, &error), &error);
    }

    /// <summary>A copy with these off-mesh links, and perhaps those that it had too.</summary>
    public unsafe Navmesh(Navmesh original, IEnumerable<OffMeshLink> links, bool keepOwn = true)
    {
        NativeLink[] all = links.Select(one => new NativeLink
        {
            From = one.From,
            To = one.To,
            OneWay = Flag(one.OneWay),
            Sound = Flag(one.Sound),
        }).ToArray();
        NativeError error;
        Status status = Native.sightline_link_navmesh(
            original.Handle, all, (nuint)all.Length, Flag(keepOwn), out Handle, &error);
        Check(status, &error);
    }

    public void Dispose() => Handle.Dispose();
}

/// <summary>Triangles that share a layer, and appear and vanish together. They block from both sides.</summary>
public sealed class LevelObject(Vec3[] vertices, int[] indices, string? layer = null, string? name = null)
{
    /// <summary>Objects in a row may share one array at no cost.</summary>
    public Vec3[] Vertices { get; } = vertices;
    /// <summary>Three for each triangle.</summary>
    public int[] Indices { get; } =
        indices.Length % 3 == 0 ? indices : throw new ArgumentException("A triangle has three.", nameof(indices));
    public string? Layer { get; } = layer;
    public string? Name { get; } = name;
}

public sealed class Level : IDisposable
{
    internal readonly LevelHandle Handle;

    public unsafe Level(IEnumerable<LevelObject> objects)
    {
        using var pins = new Pins();
        NativeObject[] all = objects.Select(one => new NativeObject
        {
            Layer = pins.Add(one.Layer),
            Vertices = pins.Add(one.Vertices),
            VertexCount = (nuint)one.Vertices.Length,
            Indices = pins.Add(one.Indices),
            TriangleCount = (nuint)(one.Indices.Length / 3),
        }).ToArray();
        NativeError error;
        Check(Native.sightline_create_level(all, (nuint)all.Length, out Handle, &error), &error);
    }

    public void Dispose() => Handle.Dispose();
}
