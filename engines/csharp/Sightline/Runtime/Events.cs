// What a world reports. These are copies, which outlive the world.
using Sightline.Interop;

namespace Sightline;

/// <summary>What one observer knows of one target.</summary>
public readonly struct Pair
{
    private readonly NativePair _pair;

    internal Pair(in NativePair pair) => _pair = pair;

    public Awareness State => _pair.State;
    public Senses CurrentSenses => _pair.CurrentSenses;
    public bool Visible => _pair.Visible != 0;
    /// <summary>From 0 to 100.</summary>
    public double Meter => _pair.Meter;
    public Evidence LastKnown => _pair.LastKnown;
    /// <summary>Of the last known position, in seconds.</summary>
    public double Age => Arguments.Seconds(_pair.AgeNs);
}

/// <summary>sightline.h lists the members that each kind sets. The others have their defaults.</summary>
public readonly struct PerceptionEvent
{
    private readonly NativeEvent _event;

    internal PerceptionEvent(in NativeEvent native, Names names) => (_event, Sight) = (native, names[native.Sight]);

    public long Tick => _event.Tick;
    public EventKind Kind => _event.Kind;
    public Actor Observer => _event.Observer;
    public Actor Target => _event.Target;
    public string? Sight { get; }
    public bool Visible => _event.Visible != 0;
    public Why Why => _event.Why;
    public double Distance => _event.Distance;
    public double Angle => _event.Angle;
    public bool Contact => _event.Contact != 0;
    public bool Hidden => _event.Hidden != 0;
    public Awareness From => _event.From;
    public Awareness To => _event.To;
    public double Meter => _event.Meter;
    public Evidence Evidence => _event.Evidence;
    public Actor Origin => _event.Origin;
    public Actor Sender => _event.Sender;
    public long ExpiresTick => _event.ExpiresTick;
    public int Hops => _event.Hops;
}

/// <summary>The active mode of a graph, then that of its subgraph, and so on.</summary>
public record struct Mode(string? First, string? Second, string? Third, string? Fourth)
{
    internal Mode(in NativeMode mode, Names names)
        : this(names[mode.Names.First], names[mode.Names.Second], names[mode.Names.Third], names[mode.Names.Fourth])
    {
    }
}

/// <summary>What an NPC does now.</summary>
public readonly struct Conduct
{
    private readonly NativeConduct _conduct;

    internal Conduct(in NativeConduct native, Names names) =>
        (_conduct, Mode, Action) = (native, new Mode(native.Mode, names), names[native.Action]);

    public bool Driven => _conduct.Driven != 0;
    /// <summary>For the next tick.</summary>
    public ActorPose Pose => _conduct.Pose;
    public Mode Mode { get; }
    public string? Action { get; }
    public Role Role => _conduct.Role;
    public long Health => _conduct.Health;
}

/// <summary>behavior.h lists the members that each kind sets. The others have their defaults.</summary>
public readonly struct BehaviorEvent
{
    private readonly NativeBehaviorEvent _event;

    internal BehaviorEvent(in NativeBehaviorEvent native, Names names)
    {
        (_event, Name) = (native, names[native.Name]);
        (FromMode, ToMode) = (new Mode(native.FromMode, names), new Mode(native.ToMode, names));
    }

    public long Tick => _event.Tick;
    public BehaviorEventKind Kind => _event.Kind;
    public Actor Actor => _event.Actor;
    public Actor Target => _event.Target;
    public string? Name { get; }
    public Mode FromMode { get; }
    public Mode ToMode { get; }
    public Chooser Chooser => _event.Chooser;
    public Factors Factors => _event.Factors;
    public Role FromRole => _event.FromRole;
    public Role ToRole => _event.ToRole;
    public long Damage => _event.Damage;
    public long Health => _event.Health;
    public bool Interrupted => _event.Interrupted != 0;
    public bool Parried => _event.Parried != 0;
    public bool Added => _event.Added != 0;
    public Travel Travel => _event.Travel;
    public Vec3 At => _event.At;
    public Vec3 Goal => _event.Goal;
}
