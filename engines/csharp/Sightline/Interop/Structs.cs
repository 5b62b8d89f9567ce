// The C structs that hold a pointer or a bool. A C bool is one byte, and a marshalled C# bool four,
// so each is a byte here. Tests/LayoutTests.cs holds all of them to the headers.
using System;

namespace Sightline.Interop;

internal unsafe struct NativeError
{
    public fixed byte Message[1024];
}

internal struct NativeObject
{
    public IntPtr Layer;
    public IntPtr Vertices;
    public nuint VertexCount;
    public IntPtr Indices;
    public nuint TriangleCount;
}

internal struct NativeLink
{
    public Vec3 From, To;
    public byte OneWay, Sound;
}

internal struct NativeDoor
{
    public double Muffle;
    public byte Baked, NpcsOpen;
    public double OpensWithin;
    public long ShutsAfterNs;
}

internal struct NativeVolume
{
    public VolumeKind Kind;
    public Vec3 Min, Max;
    public IntPtr Layer;
    public double Factor, Reveal;
}

internal struct NativeVolumeOptions
{
    public double Density;
    public byte Thin, SeeOut, StopsTouch;
}

internal struct NativeBody
{
    public double Eye, Radius;
    public IntPtr Points;
    public nuint PointCount;
}

internal struct NativePair
{
    public Awareness State;
    public Senses CurrentSenses;
    public byte Visible;
    public double Meter;
    public Evidence LastKnown;
    public long AgeNs;
}

internal struct NativeEvent
{
    public long Tick;
    public Actor Observer, Target;
    public EventKind Kind;
    public Why Why;
    public IntPtr Sight;
    public byte Visible, Contact;
    public int Hops;
    public double Distance, Angle;
    public Awareness From, To;
    public double Meter;
    public Evidence Evidence;
    public Actor Origin, Sender;
    public long ExpiresTick;
    public byte Hidden;
}

internal struct NativeNames
{
    public IntPtr First, Second, Third, Fourth;
}

internal struct NativeMode
{
    public NativeNames Names;
}

internal struct NativeContext
{
    public IntPtr Internal;
    public long Tick;
    public Actor Actor;
    public ActorPose Pose;
    public double Health, Stamina, Speed, Aggression, Threat;
    public Role Role;
    public byte GroupFlees;
    public ulong StimulusVersion;
    public long Window;
    public Actor Target;
    public Awareness State;
    public byte LineOfSight;
    public double Meter;
    public Vec3 LastKnown;
    public long AgeNs;
    public double Distance, Angle;
}

internal unsafe struct NativeTaskCall
{
    public long ElapsedTicks;
    public byte Cancelled;
    public fixed long Memory[4];
    public byte Goes, Looks;
    public Vec3 GoTo, LookAt;
}

internal struct NativeExtension
{
    public IntPtr Name, UserData, Condition, Scorer, Task;
}

internal struct NativePart
{
    public byte Scripted;
    public long Health;
    public IntPtr Group;
    public IntPtr Tags;
    public nuint TagCount;
    public IntPtr Patrol;
    public nuint PatrolCount;
}

internal struct NativePatrolStop
{
    public Vec3 At;
    public long WaitNs;
    public double Facing;
    public byte Waits, Faces;
}

internal struct NativeConduct
{
    public byte Driven;
    public ActorPose Pose;
    public NativeMode Mode;
    public IntPtr Action;
    public Role Role;
    public long Health;
}

internal struct NativeBehaviorEvent
{
    public long Tick;
    public Actor Actor, Target;
    public BehaviorEventKind Kind;
    public Chooser Chooser;
    public IntPtr Name;
    public NativeMode FromMode, ToMode;
    public Factors Factors;
    public Role FromRole, ToRole;
    public long Damage, Health;
    public byte Interrupted, Parried, Added;
    public Travel Travel;
    public Vec3 At, Goal;
}
