// The C structs that C# can use as they are. Tests/LayoutTests.cs holds them to the headers.
using System;
using System.Globalization;

namespace Sightline;

public record struct Vec3(double X, double Y, double Z)
{
    public override readonly string ToString() =>
        string.Format(CultureInfo.InvariantCulture, "({0}, {1}, {2})", X, Y, Z);
}

/// <summary>Metres and degrees. A facing of 0 looks along +X, and 90 along +Z. Positive pitch is up.</summary>
public record struct ActorPose(Vec3 Feet, double Facing, double Pitch = 0);

public record struct BodyPoint(double Forward, double Up, double Right);

/// <summary>A world never gives an id out twice, and a snapshot keeps them.</summary>
public record struct Actor(ulong Id)
{
    public static Actor Nobody => default;
}

/// <summary>There is none if the sense is <see cref="Senses.None"/>.</summary>
public record struct Evidence(Vec3 At, long Tick, Senses Sense);

/// <summary>The score is the product of the others.</summary>
public record struct Factors(
    double Weight, double Distance, double Angle, double Health, double Novelty, double Chain, double Runtime,
    double Jitter, double Score);

/// <summary>Without points, there is one at the eye.</summary>
public sealed class Body(double eye, double radius, params BodyPoint[] points)
{
    public double Eye { get; } = eye;
    public double Radius { get; } = radius;
    public BodyPoint[] Points { get; } = points;
}

/// <summary>The factor is the light in it, or what a door leaves of a noise.</summary>
public record struct WorldVolume(
    VolumeKind Kind, Vec3 Min, Vec3 Max, double Factor = 1, double Reveal = 0, string? Layer = null)
{
    /// <summary>Of thin smoke: the share of a sight's gain that each metre takes. Null hides all.</summary>
    public double? Density { get; set; }
    /// <summary>Smoke or a hiding place hides nothing from an eye that is in it.</summary>
    public bool SeeOut { get; set; }
    /// <summary>Nobody touches one whose eye is in this hiding place.</summary>
    public bool StopsTouch { get; set; }
}

/// <summary>A jump, a drop or a ladder. One way is for NPCs; sound crosses both ways, if at all.</summary>
public record struct OffMeshLink(Vec3 From, Vec3 To, bool OneWay = false, bool Sound = true);

/// <summary>In metres and seconds. With null, the door never shuts again.</summary>
public sealed class DoorOpening(double within = 1, double? shutsAfter = 2)
{
    public double Within { get; } = within;
    public double? ShutsAfter { get; } = shutsAfter;
}

/// <summary>The navmesh goes round a baked one already, so it only muffles.</summary>
public sealed class DoorSettings(double muffle = 1, DoorOpening? npcsOpen = null, bool baked = false)
{
    public double Muffle { get; } = muffle;
    public DoorOpening? NpcsOpen { get; } = npcsOpen;
    public bool Baked { get; } = baked;
}

/// <summary>A call that the runtime refused.</summary>
public sealed class SightlineException(Status status, string message) : Exception(message)
{
    public Status Status { get; } = status;
}
