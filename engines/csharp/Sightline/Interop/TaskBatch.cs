using System;
using System.Runtime.InteropServices;
using System.Threading;

namespace Sightline.Interop;

/// <summary>
/// The tasks of one parallel loop. Each runs once and before the loop ends, whatever the game's job system does:
/// anything else would corrupt native memory.
/// </summary>
internal sealed class TaskBatch(IntPtr task, IntPtr context, int count)
{
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate void TaskFunction(IntPtr context, nuint index);

    private readonly TaskFunction _task = Marshal.GetDelegateForFunctionPointer<TaskFunction>(task);
    private readonly int[] _started = new int[count];
    private int _ended;

    public void Run(int index)
    {
        if (Interlocked.Exchange(ref _started[index], 1) != 0) return;
        _task(context, (nuint)index);
        Interlocked.Increment(ref _ended);
    }

    public void Finish()
    {
        for (int index = 0; index < _started.Length; ++index) Run(index);
        while (Volatile.Read(ref _ended) < _started.Length) Thread.Yield();
    }
}
