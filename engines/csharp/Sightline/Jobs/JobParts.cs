using System.Collections.Generic;
using System.Linq;

namespace Sightline;

public sealed class JobActor
{
    private readonly Job _job;
    private JobActor[]? _targets;

    internal JobActor(JsonValue json, int index, Job job)
    {
        (Json, Index, _job) = (json, index, job);
        (Name, Archetype, Team) = (json["name"].Text, json.Find("archetype")?.Text, json["team"].Text);
        double radius = json["body"]["radius"].Number;
        Body = ReadBody(json["body"], radius);
        Stances = json["body"].Find("stances")?.Members
            .ToDictionary(one => one.Key, one => ReadBody(one.Value, radius)) ?? [];
    }

    public JsonValue Json { get; }
    /// <summary>Its place in <see cref="Job.Actors"/>.</summary>
    public int Index { get; }
    public string Name { get; }
    /// <summary>Null for one that senses nothing.</summary>
    public string? Archetype { get; }
    public string Team { get; }
    /// <summary>"character", or for a clue "object" or "sound".</summary>
    public string Kind => Json["kind"].Text;
    public Body Body { get; }
    public IReadOnlyDictionary<string, Body> Stances { get; }
    /// <summary>Those whom it can perceive at the start.</summary>
    public IReadOnlyList<JobActor> Targets => _targets ??= Json["targets"].Select(_job.ActorAt);

    /// <summary>Where one of its <see cref="Stances"/> puts the eye, which may lean.</summary>
    public BodyPoint EyeIn(string stance)
    {
        JsonValue json = Json["body"]["stances"][stance];
        return new(json.Find("eye_forward")?.Number ?? 0, json["eye"].Number, json.Find("eye_right")?.Number ?? 0);
    }

    private static Body ReadBody(JsonValue json, double radius) => new(
        json["eye"].Number, radius,
        json["points"].Select(at => new BodyPoint(at[0].Number, at[1].Number, at[2].Number)));
}

/// <summary>Yaw and pitch are degrees, as the project's space counts them.</summary>
public record struct JobPose(JobActor Actor, Vec3 Feet, double Yaw, double Pitch);

public record struct JobHead(JobActor Actor, double Angle);

/// <summary>From where the job's vertices have it: turned in degrees about the hinge, and then shifted.</summary>
public record struct JobMove(int ObjectIndex, Vec3 Offset, double Turn, Vec3 Hinge);

/// <summary>A frame or a tick. After the first, it lists only what changed since the one before.</summary>
public sealed class JobStep
{
    internal JobStep(JsonValue json, long tick, Job job)
    {
        (Time, Tick) = (json["t"].Number, tick);
        Poses = json["poses"].Select(
            row => new JobPose(job.ActorAt(row[0]), row.Position(1), row[4].Number, row[5].Number));
        Heads = json.Find("heads")?.Select(row => new JobHead(job.ActorAt(row[0]), row[1].Number)) ?? [];
        Moves = json.Find("moves")?.Select(row => ReadMove(row, job)) ?? [];
    }

    public double Time { get; }
    /// <summary>For a frame, the last tick that must have run.</summary>
    public long Tick { get; }
    public IReadOnlyList<JobPose> Poses { get; }
    public IReadOnlyList<JobHead> Heads { get; }
    /// <summary>A game that plays these lists "moving_objects" under `supports`.</summary>
    public IReadOnlyList<JobMove> Moves { get; }

    private static JobMove ReadMove(JsonValue row, Job job)
    {
        int index = row[0].IndexBelow(job.Objects.Count);
        return new JobMove(index, row.Position(1), row[4].Number, job.Json["objects"][index]["hinge"].Position());
    }
}

/// <summary>Something that happens once. Each list of them is in time order.</summary>
public abstract class JobEntry
{
    internal JobEntry(JsonValue json) => (Json, Time, Tick) = (json, json["t"].Number, (long)json["tick"].Number);

    public JsonValue Json { get; }
    public double Time { get; }
    /// <summary>On which it takes effect.</summary>
    public long Tick { get; }
}

public sealed class JobDoor : JobEntry
{
    internal JobDoor(JsonValue json, Job job) : base(json) =>
        (ObjectIndex, Present) = (json["object"].IndexBelow(job.Objects.Count), json["present"].Flag);

    public int ObjectIndex { get; }
    public bool Present { get; }
}

public sealed class JobNoise : JobEntry
{
    internal JobNoise(JsonValue json, Job job) : base(json) => Source = job.ActorAt(json["source"]);

    public JobActor Source { get; }
    public double Loudness => Json["loudness"].Number;
    public string? Kind => Json.Find("kind")?.Text;
    /// <summary>Null for the source's feet.</summary>
    public Vec3? At => Json.Find("at")?.Position();
}

public sealed class JobDamage : JobEntry
{
    internal JobDamage(JsonValue json, Job job) : base(json) =>
        (Source, Victim) = (job.ActorAt(json["source"]), job.ActorAt(json["victim"]));

    public JobActor Source { get; }
    public JobActor Victim { get; }
    public bool Hidden => Json["hidden"].Flag;
}

/// <summary>Its other keys, which depend on the kind, are in <see cref="JobEntry.Json"/>.</summary>
public sealed class JobChange : JobEntry
{
    internal JobChange(JsonValue json, Job job) : base(json) =>
        (Kind, Actor) = (json["change"].Text, json.Find("actor") is { } actor ? job.ActorAt(actor) : null);

    /// <summary>Such as "stance", "respawn" or "save_load".</summary>
    public string Kind { get; }
    public JobActor? Actor { get; }
}
