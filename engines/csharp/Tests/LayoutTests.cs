using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using Sightline.Interop;

namespace Sightline.Tests;

/// <summary>Describes the library as describe_headers.py does the C headers. Neither may have a line more.</summary>
internal static class LayoutTests
{
    private const BindingFlags AllFields = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

    private static readonly Dictionary<Type, string> s_prefixes = new()
    {
        [typeof(Status)] = "",
        [typeof(VolumeKind)] = "volume_",
        [typeof(ClueKind)] = "clue_",
        [typeof(Presence)] = "presence_",
        [typeof(Attitude)] = "attitude_",
        [typeof(Awareness)] = "state_",
        [typeof(Senses)] = "sense_",
        [typeof(EventKind)] = "event_",
        [typeof(Why)] = "why_",
        [typeof(Role)] = "role_",
        [typeof(TagHolder)] = "tags_of_",
        [typeof(TaskOutcome)] = "task_",
        [typeof(BehaviorEventKind)] = "behavior_",
        [typeof(Chooser)] = "chosen_by_",
        [typeof(Travel)] = "travel_",
    };

    public static void EveryStructHasTheHeadersFieldsAtTheirOffsets()
    {
        IEnumerable<Type> structs = typeof(Native).Assembly.GetTypes()
            .Where(type => type.IsValueType && type.Name.StartsWith("Native", StringComparison.Ordinal))
            .Except([typeof(NativeNames)])
            .Concat([typeof(Vec3), typeof(ActorPose), typeof(BodyPoint), typeof(Evidence), typeof(Factors)]);
        Compare("^(struct|field) ", structs.SelectMany(Describe));
    }

    public static void EveryConstantHasTheHeadersValue() => Compare("^constant ", s_prefixes.SelectMany(
        kind => Enum.GetValues(kind.Key).Cast<object>().Select(
            value => $"constant SIGHTLINE_{(kind.Value + Snake(value.ToString())).ToUpperInvariant()} {(int)value}")));

    // Those left out are narrower forms of others.
    public static void EveryFunctionHasTheHeadersArguments() => Compare(
        "^function sightline_(?!(report_noise|set_volumes|define_stance|get_event|get_behavior_event) )",
        typeof(Native).GetMethods(BindingFlags.Public | BindingFlags.Static).Select(function =>
            $"function {function.Name} {Kind(function.ReturnType)}"
            + string.Concat(function.GetParameters().Select(one => " " + Kind(one.ParameterType)))));

    private static void Compare(string pattern, IEnumerable<string> ours)
    {
        string[] theirs = File.ReadAllLines("headers.txt").Where(line => Regex.IsMatch(line, pattern)).ToArray();
        Expect.Equal(string.Join("\n", ours.Except(theirs)), string.Join("\n", theirs.Except(ours)));
    }

    private static IEnumerable<string> Describe(Type type)
    {
        string name = "sightline_" + Snake(Regex.Replace(type.Name, "^(Native|Actor)", ""));
        // This throws unless the struct lies in managed memory as it would be marshalled.
        GCHandle.Alloc(Activator.CreateInstance(type), GCHandleType.Pinned).Free();
        return type.GetFields(AllFields).Select(field =>
            $"field {name} {Snake(Regex.Match(field.Name, "[A-Za-z0-9]+").Value)} "
            + $"at {Marshal.OffsetOf(type, field.Name)} {Kind(field.FieldType)}")
            .Prepend($"struct {name} {Kind(type)}");
    }

    private static string Kind(Type type)
    {
        if (type == typeof(void)) return "void";
        if (!type.IsValueType) return $"i{IntPtr.Size}";
        if (type.IsEnum) return Kind(Enum.GetUnderlyingType(type));
        char letter = type == typeof(double) || type == typeof(float) ? 'f'
            : type.IsPrimitive || type == typeof(Actor) ? 'i' : 's';
        return $"{letter}{Marshal.SizeOf(type)}";
    }

    private static string Snake(string name) => Regex.Replace(name, "(?<=.)[A-Z]", "_$0").ToLowerInvariant();
}
