using System;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;

namespace Sightline.Tests;

internal static class WorldTests
{
    private const string Guards = "archetypes: {guard: {sight: {Ω警: {range: 10, fov: 90, ignores: [glass]}}}}";

    public static void AGuardSeesThoseWhoStepIntoRange()
    {
        PerceptionEvent seen;
        using (World world = Guarded(out Actor guard, out Actor thief))
        {
            Actor other = world.AddActor("вор", At(30));
            world.SetPoses([thief, other, Actor.Nobody], [At(4), At(6), At(0)], 2);
            Run(world, 0);
            Expect.Equal(world.Events.Where(one => one.Kind == EventKind.Sight).Sum(one => one.Distance), 4 + 6);
            Expect.Equal(world.GetPrimary(guard), thief);
            Pair pair = world.GetPair(guard, other);
            Expect.Equal((pair.Visible, pair.State, pair.CurrentSenses), (true, Awareness.Detected, Senses.Sight));
            Expect.Equal(pair.LastKnown.At, new Vec3(6, 0, 0));
            Expect.Equal((world.NameOf(other), world.FindActor("вор")), ("вор", other));
            seen = world.Events[0];
        }
        Expect.Equal((seen.Sight, seen.Visible, seen.Contact, seen.Hidden), ("Ω警", true, false, false));
    }

    public static void WhatIsRefusedThrowsItsCause()
    {
        SightlineException error = Expect.Throws<SightlineException>(() => _ = new Policy("\ntypo: 1", "guard.yaml"));
        Expect.Equal((error.Status, error.Message.Split(' ')[0]), (Status.BadData, "guard.yaml:2:1:"));
        World world = Guarded(out _, out Actor thief);
        Expect.Equal(Expect.Throws<SightlineException>(() => world.SetClock(double.NaN)).Status, Status.BadArgument);
        Expect.Equal(
            Expect.Throws<SightlineException>(() => world.SetObjectPresent(-1, true)).Status, Status.BadArgument);
        Expect.Throws<ArgumentException>(() => world.SetPoses([thief], [At(1), At(2)]));
        Expect.Throws<ArgumentException>(() => world.AddActor("a\0b", At(1)));
        world.RemoveActor(thief);
        Expect.Equal(Expect.Throws<SightlineException>(() => world.SetHead(thief, 1)).Status, Status.UnknownActor);
        world.Dispose();
        Expect.Throws<ObjectDisposedException>(() => world.RunFrame());
    }

    public static void ARayCallbackBlocksSightAndItsExceptionReachesTheCaller()
    {
        using World world = Guarded(out Actor guard, out Actor thief);
        world.SetPose(thief, At(5));
        (double, double, string) asked = default;
        world.SetRayCallback((from, to, ignored) =>
        {
            asked = (from.X, to.X, ignored.Single());
            return true;
        });
        GC.Collect();
        Run(world, 0);
        Expect.Equal((asked, world.GetPair(guard, thief).Visible), ((0, 5, "glass"), false));
        world.SetRayCallback((_, _, _) => throw new TimeoutException());
        Expect.Throws<TimeoutException>(() => Run(world, 1));
        world.SetRayCallback(null);
        Run(world, 2);
        Expect.Equal(world.GetPair(guard, thief).Visible, true);
    }

    public static void AJobSystemGivesTheSameEventsEvenIfItFails()
    {
        int loops = 0;
        ParallelFor?[] systems =
        [
            null,
            (count, task) => loops += Parallel.For(0, count, task).IsCompleted ? 1 : 0,
            (_, _) => throw new TimeoutException(),
        ];
        foreach (ParallelFor? system in systems)
        {
            using World world = Guarded(out _, out Actor thief);
            for (int index = 0; index < 299; ++index) world.AddActor($"guard {index}", At(index % 2 * 2), "guard");
            world.SetPose(thief, At(5));
            world.SetRayCallback((from, _, ignored) => from.X > 1 && ignored.Single() == "glass");
            world.SetJobSystem(4, system);
            if (system == systems[2]) Expect.Throws<TimeoutException>(() => Run(world, 0)); else Run(world, 0);
            Expect.Equal(world.Events.Count(one => one.Visible), 1 + 150);
            Expect.Equal(Expect.Throws<SightlineException>(() => world.SetStagger(true)).Status, Status.WrongTime);
        }
        Expect.Equal(loops > 0, true);
    }

    public static void ARestoredWorldKnowsWhatTheSavedOneDid()
    {
        using World saved = Guarded(out Actor guard, out Actor thief);
        saved.SetPose(thief, At(5));
        Run(saved, 1);
        using World restored = Guarded(out _, out Actor own);
        restored.SetPose(own, At(3));
        Run(restored, 0);
        restored.Restore(saved.Save());
        Expect.Equal((restored.GetPair(guard, thief).LastKnown.At.X, restored.NextTick), (5, saved.NextTick));
        Expect.Equal(restored.Events.Count, 0);
        Expect.Equal(Expect.Throws<SightlineException>(() => restored.Restore([])).Status, Status.BadData);
    }

    public static void AFrameMakesNoGarbage()
    {
        using World world = Guarded(out _, out Actor thief);
        Actor[] actors = [thief];
        ActorPose[][] poses = [[At(5)], [At(50)]];
        // .NET Standard 2.0 does not declare it, though both runtimes have it.
        var allocated =
            (Func<long>)typeof(GC).GetMethod("GetAllocatedBytesForCurrentThread").CreateDelegate(typeof(Func<long>));
        long before = 0;
        int sightings = 0;
        for (int second = 0; second < 20; ++second)
        {
            if (second == 10) before = allocated();
            world.SetPoses(actors, poses[second % 2]);
            Run(world, second);
            foreach (PerceptionEvent one in world.Events) sightings += one.Visible ? 1 : 0;
        }
        Expect.Equal((allocated() - before, sightings), (0, 10));
    }

    public static void AWorldThatOnlyItsCallbackKnowsIsCollected()
    {
        // On a thread of its own, since Mono takes whatever is left on a stack for a reference.
        WeakReference? world = null;
        var thread = new Thread(() => world = Abandoned());
        thread.Start();
        thread.Join();
        GC.Collect();
        GC.WaitForPendingFinalizers();
        Expect.Equal(world!.IsAlive, false);
    }

    internal static ActorPose At(double x) => new(new Vec3(x, 0, 0), 0);

    internal static void Run(World world, double time)
    {
        world.SetClock(time);
        world.RunFrame();
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static WeakReference Abandoned()
    {
        World world = Guarded(out _, out _);
        world.SetRayCallback((_, _, _) => world.Events.Count > 0);
        return new WeakReference(world);
    }

    private static World Guarded(out Actor guard, out Actor thief)
    {
        using var policy = new Policy(Guards);
        var world = new World(policy);
        (guard, thief) = (world.AddActor("guard", At(0), "guard"), world.AddActor("thief", At(20)));
        return world;
    }
}
