using System;
using Sightline.Interop;
using static Sightline.Interop.Arguments;
using static Sightline.Interop.Native;

namespace Sightline;

// Adding and changing actors. A change holds from the next tick.
public sealed unsafe partial class World
{
    /// <summary>Without an archetype it senses nothing. Names must be unique among living actors.</summary>
    public Actor AddActor(string name, ActorPose pose, string? archetype = null, string? team = null, Body? body = null)
    {
        using var pins = new Pins();
        NativeBody shape = Pinned(body, pins);
        Check(sightline_add_actor(
            _world, Utf8(name), Utf8(archetype), Utf8(team), body is null ? null : &shape, &pose, out ulong id));
        return new Actor(id);
    }

    /// <summary>A clue makes others suspicious, but is never detected.</summary>
    public Actor AddClue(string name, ActorPose pose, ClueKind kind, string? team = null, Body? body = null)
    {
        using var pins = new Pins();
        NativeBody shape = Pinned(body, pins);
        Check(sightline_add_clue(
            _world, Utf8(name), kind, Utf8(team), body is null ? null : &shape, &pose, out ulong id));
        return new Actor(id);
    }

    public void RemoveActor(Actor actor) => Check(sightline_remove_actor(_world, actor.Id));

    /// <summary><see cref="Actor.Nobody"/> if no living actor has the name.</summary>
    public Actor FindActor(string name) => new(sightline_find_actor(_world, Utf8(name)));

    /// <summary>Null unless the actor lives.</summary>
    public string? NameOf(Actor actor)
    {
        string? name = Text(sightline_actor_name(_world, actor.Id));
        GC.KeepAlive(_world);
        return name;
    }

    public void SetPose(Actor actor, ActorPose pose) => Check(sightline_set_pose(_world, actor.Id, &pose));

    /// <summary>Sets the first <paramref name="count"/>, or else all, in one call. If one is refused, all are.</summary>
    public void SetPoses(Actor[] actors, ActorPose[] poses, int? count = null)
    {
        int used = count ?? Math.Max(actors.Length, poses.Length);
        if (used < 0 || used > actors.Length || used > poses.Length)
        {
            throw new ArgumentException($"{actors.Length} actors and {poses.Length} poses are not {used} of each.");
        }
        fixed (Actor* firstActor = actors)
        fixed (ActorPose* firstPose = poses)
        {
            Check(sightline_set_poses(_world, firstActor, firstPose, (nuint)used));
        }
    }

    /// <summary>How far the view is turned to the right of the facing.</summary>
    public void SetHead(Actor actor, double angle) => Check(sightline_set_head(_world, actor.Id, angle));

    public void DefineStance(Actor actor, string name, double eye, params BodyPoint[] points) =>
        DefineStance(actor, name, new BodyPoint(0, eye, 0), points);

    /// <summary>The same, with an eye that leans.</summary>
    public void DefineStance(Actor actor, string name, BodyPoint eye, params BodyPoint[] points) =>
        Check(sightline_define_leaning_stance(_world, actor.Id, Utf8(name), &eye, points, (nuint)points.Length));

    public void SetStance(Actor actor, string name) => Check(sightline_set_stance(_world, actor.Id, Utf8(name)));

    public void SetLight(Actor actor, double light) => Check(sightline_set_light(_world, actor.Id, light));

    public void SetPresence(Actor actor, Presence presence) =>
        Check(sightline_set_presence(_world, actor.Id, presence));

    public void SetTeam(Actor actor, string team) => Check(sightline_set_team(_world, actor.Id, Utf8(team)));

    public void SetAttitude(string team, string other, Attitude attitude) =>
        Check(sightline_set_attitude(_world, Utf8(team), Utf8(other), attitude));

    public void SetArchetype(Actor observer, string archetype) =>
        Check(sightline_set_archetype(_world, observer.Id, Utf8(archetype)));

    /// <summary>Without a target, the observer forgets all.</summary>
    public void Forget(Actor observer, Actor target = default) =>
        Check(sightline_forget(_world, observer.Id, target.Id));

    /// <summary>Without <paramref name="at"/>, the noise is at the source's feet.</summary>
    public void ReportNoise(double time, Actor source, double loudness = 1, Vec3? at = null, string? kind = null)
    {
        Vec3 place = at.GetValueOrDefault();
        Check(sightline_report_noise_of_kind(
            _world, Nanoseconds(time), source.Id, Utf8(kind), loudness, at is null ? null : &place));
    }

    /// <summary>The victim does not learn where hidden damage came from.</summary>
    public void ReportDamage(double time, Actor source, Actor victim, bool hidden = false) => Check(hidden
        ? sightline_report_hidden_damage(_world, Nanoseconds(time), source.Id, victim.Id)
        : sightline_report_damage(_world, Nanoseconds(time), source.Id, victim.Id));

    private static NativeBody Pinned(Body? body, Pins pins) => body is null ? default : new NativeBody
    {
        Eye = body.Eye,
        Radius = body.Radius,
        Points = pins.Add(body.Points),
        PointCount = (nuint)body.Points.Length,
    };
}
