using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Text;

namespace Sightline.Tests;

/// <summary>Jobs, traces and logs. EmbeddedGame reads the rest of a job's keys.</summary>
internal static class FileTests
{
    private const string SmallJob = """
        {"format":"sightline-job","version":1,"scenario":"a.yaml","space":"unity","scene":"Keep","policy":null,"new":{},
        "actors":[{"name":"\"\u00e9\ud83c\udff0\\\n","archetype":"guard","team":"npc","targets":[0],
        "body":{"eye":1.7,"points":[[0,1.7,0]],"radius":0.3}}],"vertices":[],"objects":[],"doors":[],"noises":[],
        "damage":[],"changes":[{"t":1,"tick":20,"change":"stall","seconds":2}],"ticks":[],
        "frames":[{"t":1.5,"tick":30,"poses":[[0,-1.25,1e-06,1234.5,90,-10]]}]}
        """;

    public static void AJobIsReadWithAMarkAndWindowsLineEnds()
    {
        File.WriteAllText("job.json", SmallJob.Replace("\n", "\r\n"), new UTF8Encoding(true));
        Job job = Job.Read("job.json");
        Expect.Equal((job.Space, job.Scene, job.Policy, job.EndTime), ("unity", "Keep", null, 1.5));
        Expect.Equal(job.Actors[0].Targets[0].Name, "\"é🏰\\\n");
        Expect.Equal(job.Frames[0].Poses[0], new JobPose(job.Actors[0], new Vec3(-1.25, 0.000001, 1234.5), 90, -10));
        Expect.Equal((job.Changes[0].Kind, job.Changes[0].Json["seconds"].Number), ("stall", 2));
    }

    public static void AFaultyJobIsRefusedWithItsPlace()
    {
        static string Refusal(string text) => Expect.Throws<InvalidDataException>(() => Job.Parse(text)).Message;
        for (int length = 0; length < SmallJob.Length; ++length) Refusal(SmallJob.Substring(0, length));
        Expect.Equal(Refusal(SmallJob.Replace("[[0,-1", "[[1,-1")), "job:5:40: expected an index below 1");
        Expect.Equal(
            Refusal(SmallJob.Replace("version\":1", "version\":2")), "job:1:37: this library reads only version 1");
        Expect.Equal(Refusal(new string('[', 100_000)), "job:1:66: nested more than 64 deep");
        Expect.Equal(Refusal("{\"job\":\"a\"}"), "job:1:1: this is not a job");
    }

    public static void AJobWithAnyLetterChangedIsReadOrRefused()
    {
        int refused = 0;
        foreach (string letter in new[] { "", "9", "\"", "[", "\\", "-", "null", "1e999" })
        {
            for (int at = 0; at < SmallJob.Length; at += 3)
            {
                try
                {
                    Job.Parse(SmallJob.Remove(at, 1).Insert(at, letter));
                }
                catch (InvalidDataException)
                {
                    ++refused;
                }
            }
        }
        Expect.Equal(refused > 0, true);
    }

    public static void AListOfJobsKeepsItsOrderAndWindowsPaths()
    {
        File.WriteAllText(
            "jobs.jsonl", """{"job":"C:\\a ж\\1.json","trace":"t1"}""" + "\r\n\n" + """{"job":"2","trace":"t2"}""");
        Expect.Equal(
            JobFiles.ReadList("jobs.jsonl").SequenceEqual([new(@"C:\a ж\1.json", "t1"), new("2", "t2")]), true);
    }

    public static void ATraceHasOnlyChangesAndNoEndUnlessItWasEnded()
    {
        using (var trace = new TraceWriter("trace.jsonl", ["sight", "state"], supports: ["respawn"]))
        {
            Expect.Equal(new FileInfo("trace.jsonl").Length > 0, true);
            foreach (double time in new[] { 0, 1000.5, 1001 }) trace.Sight(time, "a\"\n", "é", time > 0);
            foreach (double time in new[] { 1002, 1003 })
            {
                trace.State(time, "a", "b", "Alert", "noise", new Vec3(-1.5, 1e-7, -1e-12));
            }
            Expect.Throws<ArgumentOutOfRangeException>(() => trace.Damage(double.NaN, "a", "b"));
        }
        Expect.Equal(Bytes("trace.jsonl"), """
            {"format":"sightline-game-trace","version":1,"reports":["sight","state"],"supports":["respawn"]}
            {"t":1000.5,"event":"sight","observer":"a\"\u000a","target":"é","visible":true}
            {"t":1002,"event":"state","observer":"a","target":"b","to":"Alert","cause":"noise","last_known":{"at":[-1.5,0.0000001,0]}}

            """);
    }

    public static void ALogHasPointsForDecimalsAndQuotesWhereNeeded()
    {
        using (var log = new PlaytestLog("log.csv"))
        {
            log.Write(1200.25, "guard, \"old\"", new Vec3(-1.5, 0, 100), 90, "thief", true, "Alert", "sight", eye: 1.6);
            log.Write(1200.25, "thief", new Vec3(8, 0, 2), 180, jump: true);
            Expect.Throws<ArgumentOutOfRangeException>(() => log.Write(1201, "thief", new Vec3(8, double.NaN, 2), 0));
            log.WriteDoor(1201, "gate", false);
        }
        Expect.Equal(Bytes("log.csv"), """"
            t,actor,x,y,z,yaw,pitch,archetype,eye,height,target,sees,state,cause,jump,present
            1200.25,"guard, ""old""",-1.5,0,100,90,0,,1.6,,thief,1,Alert,sight,0,
            1200.25,thief,8,0,2,180,0,,,,,,,,1,
            1201,gate,,,,,,,,,,,,,,0

            """");
    }

    public static void AuditFindsInALogTheSightThroughAGateOnlyWhileItIsShut()
    {
        File.WriteAllText("gate.obj", "o gate\nv 4 -9 -9\nv 4 -9 9\nv 4 9 9\nv 4 9 -9\nf 1 2 3 4\n");
        foreach (bool isShut in new[] { false, true })
        {
            using (var log = new PlaytestLog("play.csv"))
            {
                log.WriteDoor(0, "gate", isShut);
                for (int row = 0; row < 30; ++row)
                {
                    log.Write(row / 10.0, "guard, \"old\"", new Vec3(-0.5, 0, 0), 0, "thief", true, "Alert");
                    log.Write(row / 10.0, "thief", new Vec3(8.5, 0, 0), 180);
                }
            }
            var start = new ProcessStartInfo(
                Environment.GetEnvironmentVariable("SIGHTLINE"), "audit play.csv --level gate.obj --json");
            (start.UseShellExecute, start.RedirectStandardOutput) = (false, true);
            using Process audit = Process.Start(start);
            string results = audit.StandardOutput.ReadToEnd();
            audit.WaitForExit();
            Expect.Equal((audit.ExitCode, results.Contains("'gate'")), (isShut ? 1 : 0, isShut));
        }
    }

    // Unlike File.ReadAllText, this would show a byte order mark.
    private static string Bytes(string path) => Encoding.UTF8.GetString(File.ReadAllBytes(path));
}
