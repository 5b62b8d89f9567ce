using System;
using Sightline.Interop;
using static Sightline.Interop.Arguments;
using static Sightline.Interop.Native;

namespace Sightline;

// Running ticks, and reading what came of them.
public sealed unsafe partial class World
{
    private NativeEvent[] _nativeEvents = [];

    /// <summary>Those of the last run, in the order of a trace. The list is used again for the next.</summary>
    public EventList<PerceptionEvent> Events { get; } = new();

    public int TickRate => sightline_tick_rate(_world);
    public long TicksDue => sightline_ticks_due(_world);
    public long NextTick => sightline_next_tick(_world);
    public double NextTickTime => Seconds(sightline_next_tick_time(_world));

    /// <summary>Pass the game's total time, never a sum of rounded frame times. It must not go back.</summary>
    public void SetClock(double time) => Check(sightline_set_clock(_world, Nanoseconds(time)));

    /// <summary>Runs one due tick, taking the poses to be those of the tick's own time.</summary>
    public void RunTick() => CheckRun(sightline_run_tick(_world));

    /// <summary>Runs the due ticks, taking the poses to be those of the clock's time. The rest stay due.</summary>
    public void RunFrame(long maxTicks = long.MaxValue) => CheckRun(sightline_run_frame(_world, maxTicks));

    public Pair GetPair(Actor observer, Actor target)
    {
        NativePair pair;
        Check(sightline_get_pair(_world, observer.Id, target.Id, &pair, (nuint)sizeof(NativePair)));
        return new Pair(pair);
    }

    /// <summary><see cref="Actor.Nobody"/> if there is none.</summary>
    public Actor GetPrimary(Actor observer)
    {
        Check(sightline_get_primary(_world, observer.Id, out ulong target));
        return new Actor(target);
    }

    private void ReadEvents()
    {
        int count = (int)sightline_event_count(_world);
        if (count > _nativeEvents.Length) Array.Resize(ref _nativeEvents, 2 * count);
        fixed (NativeEvent* first = _nativeEvents)
        {
            Check(sightline_get_events(_world, first, (nuint)count, (nuint)sizeof(NativeEvent)));
        }
        Events.Items.Clear();
        for (int index = 0; index < count; ++index) Events.Items.Add(new PerceptionEvent(_nativeEvents[index], Names));
        if (_extensions is not null) ReadBehaviorEvents();
        GC.KeepAlive(_world); // It owns the names.
    }
}
