using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;

namespace Sightline;

/// <summary>One JSON object. A key whose value is null is left out.</summary>
internal sealed class JsonLine
{
    private readonly StringBuilder _members = new();

    public JsonLine Add(string key, string? text) => text is null ? this : AddJson(key, Quoted(text));

    public JsonLine Add(string key, bool flag) => AddJson(key, flag ? "true" : "false");

    public JsonLine Add(string key, double? number) => number is { } value ? AddJson(key, Number(value)) : this;

    public JsonLine Add(string key, Vec3? position) =>
        position is { } at ? AddJson(key, $"[{Number(at.X)},{Number(at.Y)},{Number(at.Z)}]") : this;

    public JsonLine Add(string key, IEnumerable<string>? words) =>
        words is null ? this : AddJson(key, $"[{string.Join(",", words.Select(Quoted))}]");

    public JsonLine AddJson(string key, string json)
    {
        _members.Append(_members.Length == 0 ? "\"" : ",\"").Append(key).Append("\":").Append(json);
        return this;
    }

    public override string ToString() => $"{{{_members}}}";

    private static string Number(double value) => Output.Number(value, 9);

    private static string Quoted(string text)
    {
        var quoted = new StringBuilder("\"");
        foreach (char letter in text)
        {
            if (letter is '"' or '\\') quoted.Append('\\');
            if (letter >= ' ') quoted.Append(letter);
            else quoted.Append("\\u").Append(((int)letter).ToString("x4", CultureInfo.InvariantCulture));
        }
        return quoted.Append('"').ToString();
    }
}
