using System;
using System.Collections.Generic;
using System.IO;

namespace Sightline;

/// <summary>
/// Writes a game's trace; see docs/adapters.md. Times are the job's seconds, and must not go back. Sight, state, touch
/// and the primary target are written only when they change, so they may be passed on every frame.
/// </summary>
public sealed class TraceWriter : IDisposable
{
    private readonly StreamWriter _file;
    private readonly HashSet<(string Observer, string Target, string? Sight)> _seen = [];
    private readonly HashSet<(string Observer, string Target)> _touching = [];
    private readonly Dictionary<(string Observer, string Target), string> _states = [];
    private readonly Dictionary<string, string?> _primaries = [];

    /// <param name="path">The trace's file.</param>
    /// <param name="reports">The kinds of event that the game tells of, such as "sight" and "state".</param>
    /// <param name="unsupported">The features that the game cannot play.</param>
    /// <param name="supports">The features that it can play and must claim, such as "respawn" and "scene".</param>
    public TraceWriter(
        string path, IEnumerable<string> reports, IEnumerable<string>? unsupported = null,
        IEnumerable<string>? supports = null)
    {
        JsonLine header = new JsonLine().Add("format", "sightline-game-trace").Add("version", 1).Add("reports", reports)
            .Add("unsupported", unsupported).Add("supports", supports);
        _file = Output.Create(path);
        _file.WriteLine(header);
        _file.Flush(); // By this Sightline knows which job was running, should the game crash.
    }

    /// <summary>Name the sight in all calls or in none. A cause says why, if it was not by seeing.</summary>
    public void Sight(
        double time, string observer, string target, bool visible, string? cause = null, string? sight = null,
        string? why = null, double? distance = null, double? angle = null)
    {
        if (!Changes(_seen, (observer, target, sight), visible)) return;
        _file.WriteLine(Line(time, "sight", observer, target).Add("visible", visible).Add("cause", cause)
            .Add("sight", sight).Add("why", why).Add("distance", distance).Add("angle", angle));
    }

    /// <summary>The state is the game's own word, as the project's <c>states</c> lists it, or the model's.</summary>
    public void State(
        double time, string observer, string target, string state, string? cause = null, Vec3? lastKnown = null,
        double? meter = null)
    {
        if (state == (_states.TryGetValue((observer, target), out string? before) ? before : "unknown")) return;
        _states[(observer, target)] = state;
        JsonLine line = Line(time, "state", observer, target).Add("to", state).Add("cause", cause).Add("meter", meter);
        if (lastKnown is not null) line.AddJson("last_known", new JsonLine().Add("at", lastKnown).ToString());
        _file.WriteLine(line);
    }

    public void Heard(double time, string observer, string target, Vec3 at, double? distance = null) =>
        _file.WriteLine(Line(time, "heard", observer, target).Add("at", at).Add("distance", distance));

    public void Touch(double time, string observer, string target, bool contact)
    {
        if (!Changes(_touching, (observer, target), contact)) return;
        _file.WriteLine(Line(time, "touch", observer, target).Add("contact", contact));
    }

    /// <summary>The target hurt the observer.</summary>
    public void Damage(double time, string observer, string target, bool hidden = false) =>
        _file.WriteLine(Line(time, "damage", observer, target).Add("hidden", hidden));

    public void Alert(
        double time, string observer, string target, string origin, double expires, string? sender = null,
        Vec3? at = null, int? hops = null)
    {
        _file.WriteLine(Line(time, "alert", observer, target).Add("origin", origin).Add("expires", expires)
            .Add("from", sender).Add("at", at).Add("hops", hops));
    }

    public void AlertExpired(double time, string observer, string target, string origin) =>
        _file.WriteLine(Line(time, "alert_expired", observer, target).Add("origin", origin));

    public void Primary(double time, string observer, string? target)
    {
        _primaries.TryGetValue(observer, out string? before);
        if (target == before) return;
        _primaries[observer] = target;
        JsonLine line = Line(time, "primary", observer, target);
        _file.WriteLine(target is null ? line.AddJson("target", "null") : line);
    }

    /// <summary>Finishes the trace, at the time of the job's last frame.</summary>
    public void End(double time)
    {
        _file.WriteLine(new JsonLine().Add("event", "end").Add("t", time));
        Dispose();
    }

    /// <summary>Writes no end, so that a job which an exception cut short cannot pass.</summary>
    public void Dispose() => _file.Dispose();

    private static JsonLine Line(double time, string kind, string observer, string? target) =>
        new JsonLine().Add("t", time).Add("event", kind).Add("observer", observer).Add("target", target);

    private static bool Changes<T>(HashSet<T> on, T key, bool isOn) => isOn ? on.Add(key) : on.Remove(key);
}
