using System.Collections.Generic;
using System.IO;

namespace Sightline;

/// <summary>The paths of a job and of the trace to write for it.</summary>
public record struct JobFiles(string Job, string Trace)
{
    /// <summary>Reads the file that <c>{jobs}</c> names. Play them in order, each from a fresh state.</summary>
    public static IReadOnlyList<JobFiles> ReadList(string path)
    {
        var all = new List<JobFiles>();
        string[] lines = File.ReadAllLines(path);
        for (int index = 0; index < lines.Length; ++index)
        {
            if (string.IsNullOrWhiteSpace(lines[index])) continue;
            JsonValue line = new JsonParser(lines[index], path, index + 1).ReadAll();
            all.Add(new JobFiles(line["job"].Text, line["trace"].Text));
        }
        return all;
    }
}
