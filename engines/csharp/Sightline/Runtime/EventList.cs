using System.Collections;
using System.Collections.Generic;

namespace Sightline;

/// <summary>A read-only list whose <c>foreach</c> makes no garbage.</summary>
public sealed class EventList<T> : IReadOnlyList<T>
{
    internal EventList()
    {
    }

    internal List<T> Items { get; } = [];

    public int Count => Items.Count;

    public T this[int index] => Items[index];

    public List<T>.Enumerator GetEnumerator() => Items.GetEnumerator();

    IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
}
