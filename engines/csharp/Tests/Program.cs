using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;

namespace Sightline.Tests;

/// <summary>Runs each public method of the classes named ...Tests; or, given the list of {jobs}, is a game.</summary>
internal static class Program
{
    private static int Main(string[] arguments)
    {
        // All of it runs in a culture that would spoil any number that followed it.
        var culture = (CultureInfo)CultureInfo.InvariantCulture.Clone();
        (culture.NumberFormat.NumberDecimalSeparator, culture.NumberFormat.NumberGroupSeparator) = (",", ".");
        culture.NumberFormat.NegativeSign = "\u2212";
        CultureInfo.CurrentCulture = culture;
        if (arguments.Length == 1)
        {
            foreach (JobFiles files in JobFiles.ReadList(arguments[0])) EmbeddedGame.Play(files);
            return 0;
        }
        MethodInfo[] tests = typeof(Program).Assembly.GetTypes()
            .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static)).ToArray();
        int passed = tests.Count(Passes);
        Console.WriteLine($"{passed} of {tests.Length} tests passed");
        return passed > 0 && passed == tests.Length ? 0 : 1;
    }

    private static bool Passes(MethodInfo test)
    {
        try
        {
            test.Invoke(null, null);
            return true;
        }
        catch (TargetInvocationException error)
        {
            Console.WriteLine($"FAILED {test.Name}: {error.InnerException}");
            return false;
        }
    }
}

internal static class Expect
{
    public static void Equal<T>(T found, T wanted)
    {
        if (EqualityComparer<T>.Default.Equals(found, wanted)) return;
        throw new InvalidOperationException($"wanted\n{wanted}\nbut found\n{found}");
    }

    public static T Throws<T>(Action action) where T : Exception
    {
        try
        {
            action();
        }
        catch (T error)
        {
            return error;
        }
        throw new InvalidOperationException($"wanted a {typeof(T).Name}");
    }
}
