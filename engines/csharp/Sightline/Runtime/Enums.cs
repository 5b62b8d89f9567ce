// The constants of sightline.h and behavior.h. Skip a value that you do not know.
using System;

namespace Sightline;

public enum Status { Ok, BadArgument, UnknownActor, BadData, Mismatch, WrongTime, OutOfMemory, Broken }

public enum VolumeKind { Light, Smoke, Hiding, Door }

#pragma warning disable CA1720 // "Object" is the policy's own word.
public enum ClueKind { Object = 1, Sound }
#pragma warning restore CA1720

public enum Presence { Active, Disabled, Absent }

public enum Attitude { Friendly, Neutral, Hostile }

public enum Awareness { Unknown, Forgotten, Suspicious, Lost, Detected }

[Flags]
public enum Senses { None = 0, Damage = 1, Touch = 2, Sight = 4, Hearing = 8, Alert = 16 }

public enum EventKind { Sight = 1, Heard, Touch, Damage, AlertExpired, Alert, State, Primary }

/// <summary>The first test that a sight failed.</summary>
public enum Why
{
    None, Still, Range, Angle, Occluded, OffNavmesh, Absent, Inactive, TooNear, Hidden, Smoke, Faint, Disabled,
}

public enum Role { None, Attacker, Flanker, Waiter }

public enum TagHolder { Self, Target, World }

public enum TaskOutcome { Running, Succeeded, Failed }

public enum BehaviorEventKind { Mode = 1, ActionStarted, ActionEnded, Role, Hit, Travel, Tag, Archetype }

public enum Chooser { Utility, Reaction, Manager, Cue }

public enum Travel { Started, Arrived, Blocked, Stopped }
