using System;
using System.IO;

namespace Sightline;

/// <summary>Writes the CSV that <c>sightline audit</c> reads, in the game's own space and words.</summary>
public sealed class PlaytestLog : IDisposable
{
    private static readonly char[] s_needQuotes = [',', '"', '\r', '\n'];
    private readonly StreamWriter _file;
    private double _flushedAt = double.NegativeInfinity;

    public PlaytestLog(string path)
    {
        _file = Output.Create(path);
        _file.WriteLine("t,actor,x,y,z,yaw,pitch,archetype,eye,height,target,sees,state,cause,jump,present");
    }

    /// <summary>
    /// One row: for an observer, one for each target. Angles are degrees, and the eye's height is above the feet.
    /// A jump says that the actor got here at once.
    /// </summary>
    public void Write(
        double time, string actor, Vec3 feet, double yaw, string? target = null, bool? sees = null,
        string? state = null, string? cause = null, double pitch = 0, string? archetype = null, double? eye = null,
        double? height = null, bool jump = false)
    {
        WriteRow(time, string.Join(
            ",", Cell(actor), Cell(feet.X), Cell(feet.Y), Cell(feet.Z), Cell(yaw), Cell(pitch), Cell(archetype),
            Cell(eye), Cell(height), Cell(target), Cell(sees), Cell(state), Cell(cause), Cell(jump), ""));
    }

    /// <summary>A door is an object of the level, which is present while it is shut.</summary>
    public void WriteDoor(double time, string name, bool present) =>
        WriteRow(time, Cell(name) + new string(',', 14) + Cell(present));

    public void Dispose() => _file.Dispose();

    private void WriteRow(double time, string cells)
    {
        _file.WriteLine(Cell(time) + "," + cells);
        // A game that crashes loses only its last second.
        if (Math.Abs(time - _flushedAt) < 1) return;
        _file.Flush();
        _flushedAt = time;
    }

    private static string Cell(double? number) => number is { } value ? Output.Number(value, 4) : "";

    private static string Cell(bool? flag) => flag switch { true => "1", false => "0", null => "" };

    private static string Cell(string? text) =>
        text is null ? "" : text.IndexOfAny(s_needQuotes) < 0 ? text : $"\"{text.Replace("\"", "\"\"")}\"";
}
