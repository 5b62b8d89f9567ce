// The functions of sightline.h and behavior.h. Text is passed as UTF-8 that ends with a zero.
using System;
using System.Runtime.InteropServices;
using static System.Runtime.InteropServices.CallingConvention;

namespace Sightline.Interop;

internal static unsafe class Native
{
    private const string Library = "sightline";

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status sightline_load_policy(
        byte[] text, nuint size, byte[]? name, out PolicyHandle policy, NativeError* error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern void sightline_destroy_policy(IntPtr policy);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status sightline_load_navmesh(
        byte[] bytes, nuint size, byte[]? name, out NavmeshHandle navmesh, NativeError* error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern void sightline_destroy_navmesh(IntPtr navmesh);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status sightline_link_navmesh(
        NavmeshHandle navmesh, NativeLink[] links, nuint count, byte keepOwn, out NavmeshHandle linked,
        NativeError* error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status sightline_create_level(
        NativeObject[] objects, nuint count, out LevelHandle level, NativeError* error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern void sightline_destroy_level(IntPtr level);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status sightline_create_world(
        PolicyHandle policy, LevelHandle level, NavmeshHandle navmesh, out WorldHandle world, NativeError* error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern void sightline_destroy_world(IntPtr world);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr sightline_last_error(WorldHandle world);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status sightline_set_ray_callback(WorldHandle world, IntPtr callback, IntPtr userData);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status sightline_set_job_system(
        WorldHandle world, nuint threadCount, IntPtr parallelFor, IntPtr userData);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status sightline_set_stagger(WorldHandle world, byte staggered);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status sightline_set_object_present(WorldHandle world, nuint index, byte present);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status sightline_set_door(WorldHandle world, nuint index, NativeDoor* door);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status sightline_set_object_pose(
        WorldHandle world, nuint index, Vec3* offset, double turn, Vec3* hinge);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status sightline_set_volumes_with_options(
        WorldHandle world, NativeVolume[] volumes, NativeVolumeOptions[] options, nuint count);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status sightline_set_seed(WorldHandle world, ulong seed);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status sightline_add_actor(
        WorldHandle world, byte[]? name, byte[]? archetype, byte[]? team, NativeBody* body, ActorPose* pose,
        out ulong actor);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status sightline_add_clue(
        WorldHandle world, byte[]? name, ClueKind kind, byte[]? team, NativeBody* body, ActorPose* pose,
        out ulong actor);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status sightline_remove_actor(WorldHandle world, ulong actor);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern ulong sightline_find_actor(WorldHandle world, byte[]? name);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr sightline_actor_name(WorldHandle world, ulong actor);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status sightline_set_pose(WorldHandle world, ulong actor, ActorPose* pose);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status sightline_set_poses(WorldHandle world, Actor* actors, ActorPose* poses, nuint count);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status sightline_set_head(WorldHandle world, ulong actor, double angle);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status sightline_define_leaning_stance(
        WorldHandle world, ulong actor, byte[]? name, BodyPoint* eye, BodyPoint[] points, nuint count);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status sightline_set_stance(WorldHandle world, ulong actor, byte[]? name);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status sightline_set_light(WorldHandle world, ulong actor, double light);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status sightline_set_presence(WorldHandle world, ulong actor, Presence presence);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status sightline_set_team(WorldHandle world, ulong actor, byte[]? team);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status sightline_set_attitude(
        WorldHandle world, byte[]? team, byte[]? other, Attitude attitude);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status sightline_set_archetype(WorldHandle world, ulong observer, byte[]? archetype);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status sightline_forget(WorldHandle world, ulong observer, ulong target);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status sightline_report_damage(WorldHandle world, long time, ulong source, ulong victim);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status sightline_report_noise_of_kind(
        WorldHandle world, long time, ulong source, byte[]? kind, double loudness, Vec3* at);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status sightline_report_hidden_damage(
        WorldHandle world, long time, ulong source, ulong victim);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status sightline_set_clock(WorldHandle world, long clock);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int sightline_tick_rate(WorldHandle world);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern long sightline_ticks_due(WorldHandle world);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern long sightline_next_tick(WorldHandle world);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern long sightline_next_tick_time(WorldHandle world);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status sightline_run_tick(WorldHandle world);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status sightline_run_frame(WorldHandle world, long maxTicks);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status sightline_get_pair(
        WorldHandle world, ulong observer, ulong target, NativePair* pair, nuint size);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status sightline_get_primary(WorldHandle world, ulong observer, out ulong target);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern nuint sightline_event_count(WorldHandle world);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status sightline_get_events(WorldHandle world, NativeEvent* events, nuint count, nuint size);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status sightline_save(WorldHandle world, out IntPtr bytes, out nuint size);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status sightline_restore(WorldHandle world, byte[] bytes, nuint size);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern byte sightline_knows_tag(NativeContext* context, TagHolder holder, byte[]? tag);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status sightline_start_behavior(WorldHandle world, NativeExtension[] extensions, nuint count);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status sightline_enlist(WorldHandle world, ulong actor, NativePart* part);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status sightline_set_patrol(WorldHandle world, ulong actor, NativePatrolStop[] stops, nuint count);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status sightline_cue_hit(
        WorldHandle world, long time, ulong attacker, ulong victim, long damage);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status sightline_cue_parry(WorldHandle world, long time, ulong defender, ulong attacker);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status sightline_cue_action(WorldHandle world, long time, ulong actor, byte[]? action);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status sightline_cue_tag(WorldHandle world, long time, ulong actor, byte[]? tag, byte present);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status sightline_cue_threat(WorldHandle world, long time, ulong actor, double amount);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status sightline_cue_sets(
        WorldHandle world, long time, ulong actor, byte[]? actions, byte[]? reactions);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status sightline_get_conduct(
        WorldHandle world, ulong actor, NativeConduct* conduct, nuint size);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern nuint sightline_behavior_event_count(WorldHandle world);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status sightline_get_behavior_events(
        WorldHandle world, NativeBehaviorEvent* events, nuint count, nuint size);
}
