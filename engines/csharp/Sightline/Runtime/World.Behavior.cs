using System;
using System.Linq;
using Sightline.Interop;
using static Sightline.Interop.Arguments;
using static Sightline.Interop.Native;

namespace Sightline;

// NPCs that act on what they know; see behavior.h.
public sealed unsafe partial class World
{
    private BoundExtension[]? _extensions;
    private NativeBehaviorEvent[] _nativeBehaviorEvents = [];

    /// <summary>These last as long as <see cref="Events"/>.</summary>
    public EventList<BehaviorEvent> BehaviorEvents { get; } = new();

    /// <summary>Once for a world. Until then it ignores the policy's <c>behavior</c> keys.</summary>
    public void StartBehavior(params BehaviorExtension[] extensions)
    {
        using var pins = new Pins();
        BoundExtension[] bound = extensions.Select(one => new BoundExtension(this, one)).ToArray();
        NativeExtension[] all = bound.Select(one => new NativeExtension
        {
            Name = pins.Add(one.Extension.Name),
            UserData = _world.UserDataFor(one),
            Condition = one.Extension.Condition is null ? IntPtr.Zero : Callbacks.Condition,
            Scorer = one.Extension.Scorer is null ? IntPtr.Zero : Callbacks.Scorer,
            Task = one.Extension.Task is null ? IntPtr.Zero : Callbacks.Task,
        }).ToArray();
        Check(sightline_start_behavior(_world, all, (nuint)all.Length));
        _extensions = bound;
    }

    /// <summary>Only those enlisted act and can be hit, so enlist the player too. The game moves a scripted one.</summary>
    public void Enlist(
        Actor actor, bool scripted = false, long health = 0, string? group = null, string[]? tags = null,
        Vec3[]? patrol = null)
    {
        using var pins = new Pins();
        var part = new NativePart
        {
            Scripted = Flag(scripted),
            Health = health,
            Group = pins.Add(group),
            Tags = pins.Add(tags?.Select(pins.Add).ToArray()),
            TagCount = (nuint)(tags?.Length ?? 0),
            Patrol = pins.Add(patrol),
            PatrolCount = (nuint)(patrol?.Length ?? 0),
        };
        Check(sightline_enlist(_world, actor.Id, &part));
    }

    /// <summary>Replaces an enlisted actor's patrol. A wait, in seconds, replaces the task's pause.</summary>
    public void SetPatrol(Actor actor, params (Vec3 At, double? Wait, double? Facing)[] stops)
    {
        NativePatrolStop[] all = stops.Select(stop => new NativePatrolStop
        {
            At = stop.At,
            WaitNs = Nanoseconds(stop.Wait ?? 0),
            Facing = stop.Facing ?? 0,
            Waits = Flag(stop.Wait.HasValue),
            Faces = Flag(stop.Facing.HasValue),
        }).ToArray();
        Check(sightline_set_patrol(_world, actor.Id, all, (nuint)all.Length));
    }

    public void CueHit(double time, Actor attacker, Actor victim, long damage) =>
        Check(sightline_cue_hit(_world, Nanoseconds(time), attacker.Id, victim.Id, damage));

    public void CueParry(double time, Actor defender, Actor attacker) =>
        Check(sightline_cue_parry(_world, Nanoseconds(time), defender.Id, attacker.Id));

    public void CueAction(double time, Actor actor, string action) =>
        Check(sightline_cue_action(_world, Nanoseconds(time), actor.Id, Utf8(action)));

    /// <summary>With <see cref="Actor.Nobody"/>, the tag is the world's.</summary>
    public void CueTag(double time, Actor actor, string tag, bool present = true) =>
        Check(sightline_cue_tag(_world, Nanoseconds(time), actor.Id, Utf8(tag), Flag(present)));

    public void CueThreat(double time, Actor actor, double amount) =>
        Check(sightline_cue_threat(_world, Nanoseconds(time), actor.Id, amount));

    public void CueSets(double time, Actor actor, string? actions = null, string? reactions = null) =>
        Check(sightline_cue_sets(_world, Nanoseconds(time), actor.Id, Utf8(actions), Utf8(reactions)));

    public Conduct GetConduct(Actor actor)
    {
        NativeConduct native;
        Check(sightline_get_conduct(_world, actor.Id, &native, (nuint)sizeof(NativeConduct)));
        var conduct = new Conduct(native, Names);
        GC.KeepAlive(_world);
        return conduct;
    }

    private void ReadBehaviorEvents()
    {
        int count = (int)sightline_behavior_event_count(_world);
        if (count > _nativeBehaviorEvents.Length) Array.Resize(ref _nativeBehaviorEvents, 2 * count);
        fixed (NativeBehaviorEvent* first = _nativeBehaviorEvents)
        {
            Check(sightline_get_behavior_events(_world, first, (nuint)count, (nuint)sizeof(NativeBehaviorEvent)));
        }
        BehaviorEvents.Items.Clear();
        for (int index = 0; index < count; ++index)
        {
            BehaviorEvents.Items.Add(new BehaviorEvent(_nativeBehaviorEvents[index], Names));
        }
    }
}
