using System;
using Sightline.Interop;

namespace Sightline;

public delegate bool BehaviorCondition(DecisionContext context);

public delegate double BehaviorScorer(DecisionContext context, string action);

public delegate TaskOutcome BehaviorTask(DecisionContext context, TaskCall call);

/// <summary>What one name of the policy stands for. These run inside a tick, and must not use the world.</summary>
public sealed class BehaviorExtension(
    string name, BehaviorCondition? condition = null, BehaviorScorer? scorer = null, BehaviorTask? task = null)
{
    public string Name { get; } = name;
    public BehaviorCondition? Condition { get; } = condition;
    public BehaviorScorer? Scorer { get; } = scorer;
    public BehaviorTask? Task { get; } = task;
}

/// <summary>All that a decision may know.</summary>
public readonly unsafe ref struct DecisionContext
{
    private readonly NativeContext* _context;

    internal DecisionContext(NativeContext* context) => _context = context;

    public long Tick => _context->Tick;
    public Actor Actor => _context->Actor;
    public ActorPose Pose => _context->Pose;
    public double Health => _context->Health;
    public double Stamina => _context->Stamina;
    public double Speed => _context->Speed;
    public double Aggression => _context->Aggression;
    public double Threat => _context->Threat;
    public Role Role => _context->Role;
    public bool GroupFlees => _context->GroupFlees != 0;
    public ulong StimulusVersion => _context->StimulusVersion;
    public long Window => _context->Window;
    /// <summary>If this is nobody, the members below have their defaults.</summary>
    public Actor Target => _context->Target;
    public Awareness State => _context->State;
    public bool LineOfSight => _context->LineOfSight != 0;
    public double Meter => _context->Meter;
    public Vec3 LastKnown => _context->LastKnown;
    public double Age => Arguments.Seconds(_context->AgeNs);
    public double Distance => _context->Distance;
    public double Angle => _context->Angle;

    public bool KnowsTag(TagHolder holder, string tag) =>
        Native.sightline_knows_tag(_context, holder, Arguments.Utf8(tag)) != 0;
}

/// <summary>One tick of a task.</summary>
public readonly unsafe ref struct TaskCall
{
    private readonly NativeTaskCall* _call;

    internal TaskCall(NativeTaskCall* call) => _call = call;

    public long ElapsedTicks => _call->ElapsedTicks;
    public bool Cancelled => _call->Cancelled != 0;

    /// <summary>One of the task's own four numbers. They start at 0, and are a part of snapshots.</summary>
    public ref long Memory(int index)
    {
        if (index is < 0 or > 3) throw new ArgumentOutOfRangeException(nameof(index));
        return ref _call->Memory[index];
    }

    public void GoTo(Vec3 point) => (_call->Goes, _call->GoTo) = (1, point);

    public void LookAt(Vec3 point) => (_call->Looks, _call->LookAt) = (1, point);
}
