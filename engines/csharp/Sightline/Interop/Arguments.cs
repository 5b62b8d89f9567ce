using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Sightline.Interop;

/// <summary>Turns values into those of the C interface, and back.</summary>
internal static unsafe class Arguments
{
    public static byte Flag(bool value) => value ? (byte)1 : (byte)0;

    public static byte[]? Utf8(string? text)
    {
        if (text is null) return null;
        if (text.IndexOf('\0') >= 0) throw new ArgumentException("A name must not hold U+0000.", nameof(text));
        return Encoding.UTF8.GetBytes(text + '\0');
    }

    public static string? Text(IntPtr utf8)
    {
        if (utf8 == IntPtr.Zero) return null;
        int length = 0;
        while (((byte*)utf8)[length] != 0) ++length;
        return Encoding.UTF8.GetString((byte*)utf8, length);
    }

    // A time that does not fit becomes one that the runtime refuses, with its usual message.
    public static long Nanoseconds(double seconds) => Math.Abs(seconds) < 9e9 ? (long)Math.Round(seconds * 1e9) : -1;

    public static double Seconds(long nanoseconds) => nanoseconds / 1e9;

    public static void Check(Status status, NativeError* error)
    {
        if (status != Status.Ok) throw new SightlineException(status, Text((IntPtr)error->Message)!);
    }
}

/// <summary>Keeps arrays in place while a struct points to them.</summary>
internal sealed class Pins : IDisposable
{
    private readonly List<GCHandle> _pinned = [];

    public IntPtr Add(Array? items)
    {
        if (items is null) return IntPtr.Zero;
        GCHandle pin = GCHandle.Alloc(items, GCHandleType.Pinned);
        _pinned.Add(pin);
        return pin.AddrOfPinnedObject();
    }

    public IntPtr Add(string? text) => Add(Arguments.Utf8(text));

    public void Dispose()
    {
        foreach (GCHandle pin in _pinned) pin.Free();
    }
}

/// <summary>Copies of the policy's names, so that reading events makes no garbage.</summary>
internal sealed unsafe class Names
{
    private readonly Dictionary<long, (byte[] Bytes, string Text)> _copies = [];

    public string? this[IntPtr utf8]
    {
        get
        {
            if (utf8 == IntPtr.Zero) return null;
            if (_copies.TryGetValue((long)utf8, out var copy) && StillHolds((byte*)utf8, copy.Bytes)) return copy.Text;
            string text = Arguments.Text(utf8)!;
            _copies[(long)utf8] = (Arguments.Utf8(text)!, text);
            return text;
        }
    }

    // The names that a callback is given may lie where others did.
    private static bool StillHolds(byte* place, byte[] bytes)
    {
        int same = 0;
        while (same < bytes.Length && place[same] == bytes[same]) ++same;
        return same == bytes.Length;
    }
}
