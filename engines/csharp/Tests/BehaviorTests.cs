using System;
using System.Linq;
using static Sightline.Tests.WorldTests;

namespace Sightline.Tests;

internal static class BehaviorTests
{
    private const string Sentries = """
        tick_rate: 10
        archetypes:
          guard: {sight: {main: {range: 8, fov: 140}}, behavior: {graph: guard, actions: sword}}
        behavior:
          graphs:
            guard:
              start: patrol
              transitions:
                - {when: {aware: detected}, to: fight}
                - {when: {custom: called}, to: answer}
              modes:
                patrol: {tasks: patrol}
                answer: {tasks: {do: custom, name: walk, speed: 1}}
                fight: {tasks: fight}
          action_sets:
            sword:
              actions:
                cut: {duration: 0.4s, strike: {reach: 4}, scorers: [zeal], when: {tags: {none: summoned}}}
        """;

    public static void AConditionStartsATaskThatMovesTheNpc()
    {
        using World world = Enlisted(out Actor guard, out _, ["summoned"], (context, call) =>
        {
            call.GoTo(context.Pose.Feet with { Z = 9 });
            return ++call.Memory(3) < 50 ? TaskOutcome.Running : TaskOutcome.Succeeded;
        });
        GC.Collect();
        Run(world, 0.9);
        BehaviorEvent travel = world.BehaviorEvents.First(one => one.Kind == BehaviorEventKind.Travel);
        Expect.Equal((travel.Tick, travel.Goal), (1, new Vec3(0, 0, 9))); // Tick 0 enters the first mode.
        Conduct conduct = world.GetConduct(guard);
        Expect.Equal((conduct.Driven, conduct.Mode), (true, new Mode("answer", null, null, null)));
        Expect.Equal(conduct.Pose.Feet.Z, 0.9); // Nine ticks at 1 m/s.
    }

    public static void AScorerSwaysAnActionAndACuedHitHurts()
    {
        using World world = Enlisted(out Actor guard, out Actor hero, null, (_, _) => TaskOutcome.Failed);
        world.SetPose(hero, At(1));
        world.CueHit(0.2, hero, guard, 30);
        Run(world, 0.3);
        BehaviorEvent started = world.BehaviorEvents.First(one => one.Kind == BehaviorEventKind.ActionStarted);
        Expect.Equal((started.Name, started.Target, started.Factors.Runtime), ("cut", hero, 5));
        BehaviorEvent hit = world.BehaviorEvents.First(one => one.Kind == BehaviorEventKind.Hit && one.Actor == hero);
        Expect.Equal((hit.Tick, hit.Damage, hit.Health, hit.Parried), (2, 30, 170, false));
    }

    public static void APatrolWaitsAndTurnsAtItsStop()
    {
        using World world = Enlisted(out Actor guard, out _, null, (_, _) => TaskOutcome.Failed);
        world.SetPatrol(guard, (new Vec3(3, 0, 0), 5, 90), (new Vec3(9, 0, 0), null, null));
        Run(world, 4);
        Expect.Equal((world.GetConduct(guard).Pose.Feet.X, world.GetConduct(guard).Pose.Facing), (3, 90));
    }

    public static void ATaskThatUsesTheWorldIsRefusedAndTheCallerLearnsOfIt()
    {
        World? used = null;
        using World world = Enlisted(out _, out _, ["summoned"], (context, _) =>
        {
            used!.RemoveActor(context.Actor);
            return TaskOutcome.Running;
        });
        used = world;
        Expect.Equal(Expect.Throws<SightlineException>(() => Run(world, 0.2)).Status, Status.WrongTime);
    }

    private static World Enlisted(out Actor guard, out Actor hero, string[]? tags, BehaviorTask walk)
    {
        using var policy = new Policy(Sentries);
        var world = new World(policy);
        (guard, hero) = (world.AddActor("guard", At(0), "guard"), world.AddActor("hero", At(-50)));
        world.StartBehavior(
            new BehaviorExtension("called", condition: context => context.KnowsTag(TagHolder.Self, "summoned")),
            new BehaviorExtension("zeal", scorer: (context, action) => action == "cut" && context.LineOfSight ? 5 : 1),
            new BehaviorExtension("walk", task: walk));
        world.Enlist(guard, health: 200, tags: tags);
        world.Enlist(hero);
        return world;
    }
}
