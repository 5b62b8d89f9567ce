// What native code calls. An exception must not cross it, so the world keeps that until the run returns.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Sightline.Interop;

/// <summary>Ahead-of-time compilers look for an attribute of this name.</summary>
[AttributeUsage(AttributeTargets.Method)]
internal sealed class MonoPInvokeCallbackAttribute(Type type) : Attribute
{
    public Type Type { get; } = type;
}

internal sealed class BoundExtension(World world, BehaviorExtension extension)
{
    public World World { get; } = world;
    public BehaviorExtension Extension { get; } = extension;
}

internal static unsafe class Callbacks
{
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate byte RayFunction(IntPtr userData, Vec3* from, Vec3* to, IntPtr* ignored, nuint ignoredCount);
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate void ParallelForFunction(IntPtr userData, IntPtr task, IntPtr context, nuint count);
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate byte ConditionFunction(IntPtr userData, NativeContext* context);
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate double ScorerFunction(IntPtr userData, NativeContext* context, IntPtr action);
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate TaskOutcome TaskFunction(IntPtr userData, NativeContext* context, NativeTaskCall* call);

    // The pointers are valid only while these live.
    private static readonly RayFunction s_ray = OnRay;
    private static readonly ParallelForFunction s_parallelFor = OnParallelFor;
    private static readonly ConditionFunction s_condition = OnCondition;
    private static readonly ScorerFunction s_scorer = OnScorer;
    private static readonly TaskFunction s_task = OnTask;

    // A job system asks about rays on several threads at once.
    [ThreadStatic] private static Names? s_layerNames;
    [ThreadStatic] private static List<string>? s_layers;

    public static IntPtr Ray => Marshal.GetFunctionPointerForDelegate(s_ray);
    public static IntPtr ParallelFor => Marshal.GetFunctionPointerForDelegate(s_parallelFor);
    public static IntPtr Condition => Marshal.GetFunctionPointerForDelegate(s_condition);
    public static IntPtr Scorer => Marshal.GetFunctionPointerForDelegate(s_scorer);
    public static IntPtr Task => Marshal.GetFunctionPointerForDelegate(s_task);

    private static T Target<T>(IntPtr userData) => (T)GCHandle.FromIntPtr(userData).Target;

    [MonoPInvokeCallback(typeof(RayFunction))]
    private static byte OnRay(IntPtr userData, Vec3* from, Vec3* to, IntPtr* ignored, nuint ignoredCount)
    {
        World world = Target<World>(userData);
        try
        {
            s_layerNames ??= new Names();
            (s_layers ??= []).Clear();
            for (nuint index = 0; index < ignoredCount; ++index) s_layers.Add(s_layerNames[ignored[index]]!);
            return Arguments.Flag(world.IsBlocked!(*from, *to, s_layers));
        }
        catch (Exception error)
        {
            world.Defer(error);
            return 1;
        }
    }

    [MonoPInvokeCallback(typeof(ParallelForFunction))]
    private static void OnParallelFor(IntPtr userData, IntPtr task, IntPtr context, nuint count)
    {
        World world = Target<World>(userData);
        var batch = new TaskBatch(task, context, (int)count);
        try
        {
            world.JobSystem!((int)count, batch.Run);
        }
        catch (Exception error)
        {
            world.Defer(error);
        }
        batch.Finish();
    }

    [MonoPInvokeCallback(typeof(ConditionFunction))]
    private static byte OnCondition(IntPtr userData, NativeContext* context)
    {
        BoundExtension bound = Target<BoundExtension>(userData);
        try
        {
            return Arguments.Flag(bound.Extension.Condition!(new DecisionContext(context)));
        }
        catch (Exception error)
        {
            bound.World.Defer(error);
            return 0;
        }
    }

    [MonoPInvokeCallback(typeof(ScorerFunction))]
    private static double OnScorer(IntPtr userData, NativeContext* context, IntPtr action)
    {
        BoundExtension bound = Target<BoundExtension>(userData);
        try
        {
            return bound.Extension.Scorer!(new DecisionContext(context), bound.World.Names[action]!);
        }
        catch (Exception error)
        {
            bound.World.Defer(error);
            return 0;
        }
    }

    [MonoPInvokeCallback(typeof(TaskFunction))]
    private static TaskOutcome OnTask(IntPtr userData, NativeContext* context, NativeTaskCall* call)
    {
        BoundExtension bound = Target<BoundExtension>(userData);
        try
        {
            return bound.Extension.Task!(new DecisionContext(context), new TaskCall(call));
        }
        catch (Exception error)
        {
            bound.World.Defer(error);
            return TaskOutcome.Failed;
        }
    }
}
