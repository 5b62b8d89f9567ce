using System;
using System.Collections.Generic;
using System.IO;

namespace Sightline;

/// <summary>
/// A part of a job. To ask for what it does not have throws an <see cref="InvalidDataException"/> with its place.
/// </summary>
public sealed class JsonValue
{
    private readonly object? _content;
    private readonly JsonParser _source;
    private readonly int _start;
    private readonly int _end;

    internal JsonValue(object? content, JsonParser source, int start, int end) =>
        (_content, _source, _start, _end) = (content, source, start, end);

    public bool IsNull => _content is null;
    /// <summary>Some spans of a policy are the words "never" and "instant".</summary>
    public bool IsText => _content is string;

    public bool Flag => _content is bool flag ? flag : throw Fault("expected true or false");
    public double Number => _content is double number ? number : throw Fault("expected a number");
    public string Text => _content as string ?? throw Fault("expected text");
    public IReadOnlyList<JsonValue> Items => _content as List<JsonValue> ?? throw Fault("expected a list");
    public IReadOnlyDictionary<string, JsonValue> Members =>
        _content as Dictionary<string, JsonValue> ?? throw Fault("expected an object");

    public JsonValue this[string key] =>
        Members.TryGetValue(key, out JsonValue? value) ? value : throw Fault($"there is no '{key}'");

    public JsonValue this[int index] =>
        index >= 0 && index < Items.Count ? Items[index] : throw Fault($"there is no item {index}");

    /// <summary>Null if the key is missing, or its value is null.</summary>
    public JsonValue? Find(string key) =>
        Members.TryGetValue(key, out JsonValue? value) && !value.IsNull ? value : null;

    /// <summary>Its JSON, as it was written.</summary>
    public override string ToString() => _source.Slice(_start, _end);

    internal T[] Select<T>(Func<JsonValue, T> read)
    {
        var all = new T[Items.Count];
        for (int index = 0; index < all.Length; ++index) all[index] = read(Items[index]);
        return all;
    }

    internal int IndexBelow(int count) => Number >= 0 && Number < count && Number % 1 == 0
        ? (int)Number
        : throw Fault($"expected an index below {count}");

    internal Vec3 Position(int first = 0) => new(this[first].Number, this[first + 1].Number, this[first + 2].Number);

    internal InvalidDataException Fault(string cause) => _source.Fault(_start, cause);
}
