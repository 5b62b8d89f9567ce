using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;

namespace Sightline.Tests;

/// <summary>A game that plays a job on the embedded runtime, and so must match the model exactly.</summary>
internal sealed class EmbeddedGame(Job job, World world, TraceWriter trace)
{
    private readonly List<Actor> _actors = [];
    private readonly HashSet<Actor> _absent = [];
    private readonly HashSet<Actor> _disabled = [];
    private readonly HashSet<int> _clearedVolumes = [];

    public static void Play(JobFiles files)
    {
        Job job = Job.Read(files.Job);
        using var policy = new Policy(job.Policy!.ToString());
        using var level = new Level(job.Objects);
        using Navmesh? stored = job.NavmeshBytes() is { } bytes ? new Navmesh(bytes) : null;
        using Navmesh? navmesh = stored is null ? null : new Navmesh(stored, job.Links(), keepOwn: false);
        using var world = new World(policy, level, navmesh);
        using var trace = new TraceWriter(
            files.Trace, ["sight", "state", "last_known", "heard", "touch", "damage", "alert", "primary"],
            supports:
            [
                "stagger", "moving_objects", "npc_doors", "links", "thin_smoke", "see_out", "stops_touch",
                "blocking_bodies", "lean", "disabled_clues",
            ]);
        new EmbeddedGame(job, world, trace).Run();
        trace.End(job.EndTime);
    }

    private void Run()
    {
        foreach (JobActor actor in job.Actors) Add(actor);
        world.SetSeed(job.Seed);
        world.SetStagger(job.Uses.Contains("stagger"));
        SetVolumes();
        for (int index = 0; index < job.Objects.Count; ++index)
        {
            if (job.DoorOf(index) is { } door) world.SetDoor(index, door);
        }
        foreach (JobNoise one in job.Noises)
        {
            world.ReportNoise(one.Time, Id(one.Source), one.Loudness, one.At, one.Kind);
        }
        foreach (JobDamage one in job.Damage) world.ReportDamage(one.Time, Id(one.Source), Id(one.Victim), one.Hidden);
        ILookup<long, JobDoor> doors = job.Doors.ToLookup(door => door.Tick);
        ILookup<long, JobChange> changes = job.Changes.ToLookup(change => change.Tick);
        foreach (JobStep frame in job.Frames)
        {
            if (!job.PosesByTick) Move(frame);
            world.SetClock(frame.Time);
            for (long tick = world.NextTick; tick <= frame.Tick; ++tick)
            {
                foreach (JobDoor door in doors[tick]) world.SetObjectPresent(door.ObjectIndex, door.Present);
                if (changes.Contains(tick)) Change(changes[tick]);
                if (job.PosesByTick) Move(job.Ticks[(int)tick]);
                if (job.PosesByTick) world.RunTick(); else world.RunFrame(1);
                foreach (PerceptionEvent one in world.Events) Report(one);
            }
        }
    }

    private void Add(JobActor actor)
    {
        _actors.Add(actor.Kind == "character"
            ? world.AddActor(actor.Name, default, actor.Archetype, actor.Team, actor.Body)
            : world.AddClue(actor.Name, default, Parse<ClueKind>(actor.Kind), actor.Team, actor.Body));
        foreach (var stance in actor.Stances)
        {
            world.DefineStance(Id(actor), stance.Key, actor.EyeIn(stance.Key), stance.Value.Points);
        }
    }

    // One that has an object is there as a door.
    private void SetVolumes() => world.SetVolumes(job.Volumes.Where(
        (_, index) => !_clearedVolumes.Contains(index) && job.Json["volumes"][index].Find("object") is null));

    private void Move(JobStep step)
    {
        world.SetPoses(
            step.Poses.Select(pose => Id(pose.Actor)).ToArray(),
            step.Poses.Select(pose => new ActorPose(pose.Feet, pose.Yaw, pose.Pitch)).ToArray());
        foreach (JobHead head in step.Heads) world.SetHead(Id(head.Actor), head.Angle);
        foreach (JobMove move in step.Moves) world.SetObjectPose(move.ObjectIndex, move.Offset, move.Turn, move.Hinge);
    }

    private void Change(IEnumerable<JobChange> changes)
    {
        foreach (JobChange change in changes)
        {
            Change(change.Kind, change.Json, change.Actor is { } actor ? Id(actor) : default);
        }
        // Only now, since what comes and goes between two ticks never happens.
        SetVolumes();
        foreach (Actor actor in _actors)
        {
            Presence ifThere = _disabled.Contains(actor) ? Presence.Disabled : Presence.Active;
            world.SetPresence(actor, _absent.Contains(actor) ? Presence.Absent : ifThere);
        }
    }

    private void Change(string kind, JsonValue json, Actor actor)
    {
        if (kind == "volume") Include(_clearedVolumes, (int)json[kind].Number, !json["present"].Flag);
        if (kind == "present") Include(_absent, actor, !json[kind].Flag);
        if (kind == "disabled") Include(_disabled, actor, json[kind].Flag);
        if (kind == "stance") world.SetStance(actor, json[kind].Text);
        if (kind == "light") world.SetLight(actor, json[kind].Number);
        if (kind == "team") world.SetTeam(actor, json[kind].Text);
        if (kind == "forget") world.Forget(actor, json[kind].IsNull ? Actor.Nobody : _actors[(int)json[kind].Number]);
        if (kind == "attitude")
        {
            world.SetAttitude(json["teams"][0].Text, json["teams"][1].Text, Parse<Attitude>(json["is"].Text));
        }
    }

    private void Report(PerceptionEvent one)
    {
        double t = (double)one.Tick / world.TickRate;
        string observer = world.NameOf(one.Observer)!, target = world.NameOf(one.Target)!;
        Vec3? at = one.Evidence.Sense == Senses.None ? null : one.Evidence.At;
        switch (one.Kind)
        {
            case EventKind.Sight:
                string? why = one.Visible ? null : Word(one.Why);
                trace.Sight(t, observer, target, one.Visible, null, one.Sight, why, one.Distance, one.Angle);
                break;
            case EventKind.Alert:
                double expires = (double)one.ExpiresTick / world.TickRate;
                trace.Alert(
                    t, observer, target, world.NameOf(one.Origin)!, expires, world.NameOf(one.Sender), at, one.Hops);
                break;
            case EventKind.AlertExpired: trace.AlertExpired(t, observer, target, world.NameOf(one.Origin)!); break;
            case EventKind.State: trace.State(t, observer, target, Word(one.To), null, at, one.Meter); break;
            case EventKind.Heard: trace.Heard(t, observer, target, one.Evidence.At, one.Distance); break;
            case EventKind.Touch: trace.Touch(t, observer, target, one.Contact); break;
            case EventKind.Damage: trace.Damage(t, observer, target, one.Hidden); break;
            case EventKind.Primary: trace.Primary(t, observer, target); break;
        }
    }

    private Actor Id(JobActor actor) => _actors[actor.Index];

    private static void Include<T>(HashSet<T> set, T item, bool isIn) => _ = isIn ? set.Add(item) : set.Remove(item);

    private static T Parse<T>(string word) => (T)Enum.Parse(typeof(T), word, ignoreCase: true);

    private static string Word(Enum value) => Regex.Replace(value.ToString(), "(?<=.)[A-Z]", "_$0").ToLowerInvariant();
}
