using System;
using System.Globalization;
using System.IO;
using System.Text;

namespace Sightline;

/// <summary>Writes the same bytes whatever the system and its culture.</summary>
internal static class Output
{
    public static StreamWriter Create(string path) => new(path, false, new UTF8Encoding(false)) { NewLine = "\n" };

    public static string Number(double value, int decimals)
    {
        if (double.IsNaN(value) || double.IsInfinity(value))
        {
            throw new ArgumentOutOfRangeException(nameof(value), "A time, position or other number is not finite.");
        }
        string text = value.ToString("F" + decimals, CultureInfo.InvariantCulture).TrimEnd('0').TrimEnd('.');
        return text == "-0" ? "0" : text;
    }
}
