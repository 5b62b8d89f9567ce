using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Sightline;

/// <summary>One scenario at one frame rate, in the project's space and units. See docs/adapters.md.</summary>
public sealed class Job
{
    /// <summary>Throws an <see cref="InvalidDataException"/> with the place and the cause if it is no job.</summary>
    public static Job Read(string path) => Parse(File.ReadAllText(path), path);

    public static Job Parse(string text, string name = "job") => new(new JsonParser(text, name, 1).ReadAll());

    private Job(JsonValue json)
    {
        if (json.Find("format")?.Text != "sightline-job") throw json.Fault("this is not a job");
        if (json["version"].Number != 1) throw json["version"].Fault("this library reads only version 1");
        Json = json;
        Actors = json["actors"].Items.Select((actor, index) => new JobActor(actor, index, this)).ToArray();
        Vec3[] vertices = json["vertices"].Select(vertex => vertex.Position());
        Objects = json["objects"].Select(one => ReadObject(one, vertices));
        Volumes = json.Find("volumes")?.Select(ReadVolume) ?? [];
        Doors = json["doors"].Select(one => new JobDoor(one, this));
        Noises = json["noises"].Select(one => new JobNoise(one, this));
        Damage = json["damage"].Select(one => new JobDamage(one, this));
        Changes = json.Find("changes")?.Select(one => new JobChange(one, this)) ?? [];
        Ticks = json["ticks"].Items.Select((tick, index) => new JobStep(tick, index, this)).ToArray();
        Frames = json["frames"].Select(frame => new JobStep(frame, (long)frame["tick"].Number, this));
        if (Frames.Count == 0) throw json["frames"].Fault("there is no frame");
    }

    /// <summary>The whole job, for the keys that have no member here.</summary>
    public JsonValue Json { get; }

    public string Scenario => Json["scenario"].Text;
    public string? Case => Json.Find("case")?.Text;
    /// <summary>Such as "60" or "hitch", or null for one frame a tick.</summary>
    public string? Fps => Json.Find("fps")?.Text;
    public string Space => Json["space"].Text;
    /// <summary>One of the game's own levels, or null.</summary>
    public string? Scene => Json.Find("scene")?.Text;
    /// <summary>Null for a scenario without one. Its text is a valid policy file.</summary>
    public JsonValue? Policy => Json.Find("policy");
    /// <summary>The features in play.</summary>
    public IReadOnlyList<string> Uses => Json["uses"].Select(word => word.Text);
    public ulong Seed => (ulong)Json["seed"].Number;
    /// <summary>Whether ticks read the poses of <see cref="Ticks"/>, and not those of <see cref="Frames"/>.</summary>
    public bool PosesByTick => Json["poses"].Text == "tick";
    /// <summary>The time of the last frame.</summary>
    public double EndTime => Frames[Frames.Count - 1].Time;

    public IReadOnlyList<JobActor> Actors { get; }
    public IReadOnlyList<LevelObject> Objects { get; }
    public IReadOnlyList<WorldVolume> Volumes { get; }
    public IReadOnlyList<JobDoor> Doors { get; }
    public IReadOnlyList<JobNoise> Noises { get; }
    public IReadOnlyList<JobDamage> Damage { get; }
    public IReadOnlyList<JobChange> Changes { get; }
    public IReadOnlyList<JobStep> Ticks { get; }
    public IReadOnlyList<JobStep> Frames { get; }

    /// <summary>The Detour file, or null.</summary>
    public byte[]? NavmeshBytes() =>
        Json.Find("navmesh") is { } mesh ? Convert.FromBase64String(mesh["mset"].Text) : null;

    /// <summary>All the navmesh's links, with those of its file. A game that has them supports "links".</summary>
    public IReadOnlyList<OffMeshLink> Links() => Json.Find("navmesh")?.Find("links")?.Select(link => new OffMeshLink(
        link["from"].Position(), link["to"].Position(), link["one_way"].Flag, link["sound"].Flag)) ?? [];

    /// <summary>Null unless the object is a door to paths or sound. Opening it is the feature "npc_doors".</summary>
    public DoorSettings? DoorOf(int objectIndex)
    {
        if (Json["objects"][objectIndex].Find("door") is not { } door) return null;
        DoorOpening? opening = door.Find("npcs_open") is { } open
            ? new DoorOpening(open["within"].Number, open.Find("shuts_after")?.Number)
            : null;
        return new DoorSettings(door["muffle"].Number, opening, door["baked"].Flag);
    }

    internal JobActor ActorAt(JsonValue index) => Actors[index.IndexBelow(Actors.Count)];

    private static LevelObject ReadObject(JsonValue json, Vec3[] vertices)
    {
        IEnumerable<JsonValue> corners = json["triangles"].Items.SelectMany(one => new[] { one[0], one[1], one[2] });
        int[] indices = corners.Select(corner => corner.IndexBelow(vertices.Length)).ToArray();
        return new LevelObject(vertices, indices, json["layer"].Text, json["name"].Text);
    }

    private static WorldVolume ReadVolume(JsonValue json) => new(
        Enum.TryParse(json["kind"].Text, ignoreCase: true, out VolumeKind kind)
            ? kind
            : throw json.Fault("unknown kind"),
        json["min"].Position(), json["max"].Position(), json["factor"].Number, json["reveal"].Number,
        json["layer"].Text)
    {
        Density = json.Find("density")?.Number,
        SeeOut = json.Find("see_out")?.Flag ?? false,
        StopsTouch = json.Find("stops_touch")?.Flag ?? false,
    };
}
