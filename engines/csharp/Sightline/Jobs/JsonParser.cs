// By hand, because .NET Standard 2.0 reads JSON only by way of XML, and Unity's reader has no nested arrays.
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;

namespace Sightline;

internal sealed class JsonParser(string text, string file, int firstLine)
{
    private const int MostDepth = 64;
    private int _at;

    public JsonValue ReadAll()
    {
        JsonValue value = ReadValue(0);
        SkipSpace();
        return _at == text.Length ? value : throw Fault(_at, "expected the end");
    }

    public string Slice(int start, int end) => text.Substring(start, end - start);

    public InvalidDataException Fault(int at, string cause)
    {
        string before = text.Substring(0, at);
        int line = firstLine + before.Count(letter => letter == '\n');
        return new InvalidDataException($"{file}:{line}:{at - before.LastIndexOf('\n')}: {cause}");
    }

    private JsonValue ReadValue(int depth)
    {
        SkipSpace();
        if (depth > MostDepth) throw Fault(_at, $"nested more than {MostDepth} deep");
        int start = _at;
        object? content =
            Take("{") ? ReadObject(depth)
            : Take("[") ? ReadList(depth)
            : Take("\"") ? ReadText()
            : Take("true") ? true
            : Take("false") ? false
            : Take("null") ? null
            : ReadNumber();
        return new JsonValue(content, this, start, _at);
    }

    private Dictionary<string, JsonValue> ReadObject(int depth)
    {
        var members = new Dictionary<string, JsonValue>();
        if (Take("}")) return members;
        do
        {
            Expect("\"");
            string key = ReadText();
            Expect(":");
            members[key] = ReadValue(depth + 1);
        }
        while (Take(","));
        Expect("}");
        return members;
    }

    private List<JsonValue> ReadList(int depth)
    {
        var items = new List<JsonValue>();
        if (Take("]")) return items;
        do
        {
            items.Add(ReadValue(depth + 1));
        }
        while (Take(","));
        Expect("]");
        return items;
    }

    private string ReadText()
    {
        var letters = new StringBuilder();
        for (char letter = Next(); letter != '"'; letter = Next())
        {
            letters.Append(letter == '\\' ? ReadEscape() : letter);
        }
        return letters.ToString();
    }

    private char ReadEscape()
    {
        int start = _at;
        char letter = Next();
        int index = "\"\\/bfnrt".IndexOf(letter);
        if (index >= 0) return "\"\\/\b\f\n\r\t"[index];
        string digits = letter == 'u' ? new string([Next(), Next(), Next(), Next()]) : "";
        return ushort.TryParse(digits, NumberStyles.AllowHexSpecifier, CultureInfo.InvariantCulture, out ushort code)
            ? (char)code
            : throw Fault(start, "this is no escape");
    }

    private double ReadNumber()
    {
        int start = _at;
        while (_at < text.Length && text[_at] is (>= '0' and <= '9') or '-' or '+' or '.' or 'e' or 'E') ++_at;
        bool parsed =
            double.TryParse(Slice(start, _at), NumberStyles.Float, CultureInfo.InvariantCulture, out double number);
        return parsed && !double.IsInfinity(number) ? number : throw Fault(start, "expected a value");
    }

    private char Next() => _at < text.Length ? text[_at++] : throw Fault(_at, "the text is cut short");

    private void SkipSpace()
    {
        while (_at < text.Length && text[_at] is ' ' or '\t' or '\r' or '\n') ++_at;
    }

    private bool Take(string word)
    {
        SkipSpace();
        if (_at == text.Length || text[_at] != word[0]) return false;
        if (string.CompareOrdinal(text, _at, word, 0, word.Length) != 0) return false;
        _at += word.Length;
        return true;
    }

    private void Expect(string word)
    {
        if (!Take(word)) throw Fault(_at, $"expected '{word}'");
    }
}
