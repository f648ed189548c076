using System;
using System.IO;
using System.Runtime.InteropServices;

namespace Forecase
{
// The functions of forecase.h. Every struct here is blittable, so that calls copy nothing and make no garbage.
    internal static unsafe class Native
    {
#if (UNITY_IOS || UNITY_TVOS || UNITY_VISIONOS || UNITY_WEBGL) && !UNITY_EDITOR
        // These link the library statically.
        private const string Library = "__Internal";
#else
        private const string Library = "forecase_c";
#endif

        internal enum Status
        {
            Ok = 0,
            NoForecast = 1,
            InvalidArgument = -1,
            SystemError = -2,
            BadModel = -3,
            OutOfMemory = -5,
            TooLarge = -6,
        }

        // Throws for an error, and otherwise says whether there was an answer.
        internal static bool Answered(this Status status)
        {
            if (status >= 0)
            {
                return status == Status.Ok;
            }
            string message = Utf8.Decode(forecase_last_error());
            switch (status)
            {
                case Status.InvalidArgument:
                    throw new ArgumentException(message);
                case Status.SystemError:
                    throw new IOException(message);
                case Status.BadModel:
                    throw new InvalidDataException(message);
                case Status.OutOfMemory:
                case Status.TooLarge:
                    throw new InsufficientMemoryException(message);
                default:
                    throw new InvalidOperationException(message);
            }
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Bytes
        {
            public IntPtr Data;
            public UIntPtr Size;

            // Copies the bytes, and frees them.
            internal byte[] Take()
            {
                try
                {
                    var bytes = new byte[(long)Size];
                    Marshal.Copy(Data, bytes, 0, bytes.Length);
                    return bytes;
                }
                finally
                {
                    forecase_bytes_free(this);
                }
            }
        }

        // The library's own default is z.
        internal static Up OrY(this Up up) => up == Up.Default ? Up.Y : up;

        internal static UIntPtr Length(Array array, string name) =>
        (UIntPtr)(array ?? throw new ArgumentNullException(name)).Length;

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern byte *forecase_last_error();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern void forecase_bytes_free(Bytes bytes);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern void forecase_tracker_free(IntPtr tracker);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern void forecase_forecast_free(IntPtr forecast);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern void forecase_background_free(IntPtr background);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_tracker_new(ref TrackerConfig config, out TrackerHandle made);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_tracker_clone(TrackerHandle tracker, out TrackerHandle made);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_tracker_observe(
            TrackerHandle tracker, NativeSighting* sightings, UIntPtr count, out UIntPtr skipped);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_tracker_forecast(
            TrackerHandle tracker, ulong player, ForecastHandle forecast);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_tracker_checksum(TrackerHandle tracker, out ulong checksum);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_tracker_behaviours(
            TrackerHandle tracker, ulong player, NativeGuess* guesses, UIntPtr capacity, out UIntPtr count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_tracker_actions(
            TrackerHandle tracker, ulong player, double seconds, NativeGuess* guesses, UIntPtr capacity,
            out UIntPtr count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_tracker_actions_in_steps(
            TrackerHandle tracker, ulong player, uint steps, NativeGuess* guesses, UIntPtr capacity, out UIntPtr count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_tracker_next_actions(
            TrackerHandle tracker, ulong player, NativeGuess* guesses, UIntPtr capacity, out UIntPtr count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_tracker_actions_among(
            TrackerHandle tracker, ulong player, double seconds, byte** legal, UIntPtr legalCount,
            NativeGuess* guesses, UIntPtr capacity, out UIntPtr count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_tracker_actions_in_steps_among(
            TrackerHandle tracker, ulong player, uint steps, byte** legal, UIntPtr legalCount,
            NativeGuess* guesses, UIntPtr capacity, out UIntPtr count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_tracker_next_actions_among(
            TrackerHandle tracker, ulong player, byte** legal, UIntPtr legalCount,
            NativeGuess* guesses, UIntPtr capacity, out UIntPtr count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_tracker_destination(
            TrackerHandle tracker, ulong player, out Destination destination);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_tracker_player_named(
            TrackerHandle tracker, byte[] name, out ulong player);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_tracker_leave(TrackerHandle tracker, ulong player);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_tracker_forget(TrackerHandle tracker, ulong player);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_tracker_end_match(TrackerHandle tracker);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_tracker_change_level(TrackerHandle tracker, byte[] name);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_tracker_set_frozen(TrackerHandle tracker, int isFrozen);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_tracker_merge(TrackerHandle tracker, TrackerHandle other);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_tracker_save(TrackerHandle tracker, byte[] path);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_tracker_load_within(byte[] path, UIntPtr limit, out TrackerHandle made);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_tracker_to_bytes(TrackerHandle tracker, out Bytes bytes);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_tracker_from_bytes_within(
            byte[] data, UIntPtr size, UIntPtr limit, out TrackerHandle made);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_forecast_new(out ForecastHandle made);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_forecast_time(ForecastHandle forecast, out double time);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_forecast_position_in(
            ForecastHandle forecast, double seconds, out Vec3 position);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_forecast_radius_in(
            ForecastHandle forecast, double seconds, double share, out double radius);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_forecast_aim_in(
            ForecastHandle forecast, double seconds, double hitRadius, out Vec3 aim);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_forecast_chance_in(
            ForecastHandle forecast, double seconds, Vec3 point, double radius, out double chance);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_forecast_intercept(
            ForecastHandle forecast, Vec3 muzzle, ref NativeProjectile projectile, out Shot shot);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_forecast_shots(
            ForecastHandle forecast, Vec3 muzzle, ref NativeProjectile projectile, Shot* shots, UIntPtr capacity,
            Vec3* paths, UIntPtr points, out UIntPtr count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_forecast_routes(
            ForecastHandle forecast, double seconds, double* probabilities, UIntPtr capacity, Vec3* paths,
            UIntPtr points, out UIntPtr count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_forecast_veto(ForecastHandle forecast, uint blocked);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_forecast_whereabouts(
            ForecastHandle forecast, double now, Whereabouts* places, UIntPtr capacity, out UIntPtr count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_background_start(
            TrackerHandle tracker, UIntPtr queue, out BackgroundHandle made);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_background_observe(
            BackgroundHandle background, NativeSighting* sightings, UIntPtr count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_background_forecast(
            BackgroundHandle background, ulong player, ForecastHandle forecast);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_background_behaviours(
            BackgroundHandle background, ulong player, NativeGuess* guesses, UIntPtr capacity, out UIntPtr count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_background_actions(
            BackgroundHandle background, ulong player, NativeGuess* guesses, UIntPtr capacity, out UIntPtr count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_background_next_actions(
            BackgroundHandle background, ulong player, NativeGuess* guesses, UIntPtr capacity, out UIntPtr count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_background_leave(BackgroundHandle background, ulong player);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_background_end_match(BackgroundHandle background);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_background_change_level(BackgroundHandle background, byte[] name);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_background_flush(BackgroundHandle background);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_background_snapshot(BackgroundHandle background, out TrackerHandle made);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_background_counts(BackgroundHandle background, out Counts counts);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_tracker_shift_origin(TrackerHandle tracker, Vec3 offset);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_tracker_set_wrap(TrackerHandle tracker, Vec3 low, Vec3 high);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_tracker_set_navmesh(TrackerHandle tracker, NavmeshHandle navmesh);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_tracker_set_closed(TrackerHandle tracker, int polygon, int isClosed);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_background_shift_origin(BackgroundHandle background, Vec3 offset);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_background_set_wrap(BackgroundHandle background, Vec3 low, Vec3 high);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_background_set_navmesh(
            BackgroundHandle background, NavmeshHandle navmesh);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_background_set_closed(
            BackgroundHandle background, int polygon, int isClosed);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_forecast_steady_position(
            ForecastHandle forecast, double now, double ahead, out Vec3 position);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_forecast_log_density(
            ForecastHandle forecast, double seconds, Vec3 point, out double density);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_forecast_sample(
            ForecastHandle forecast, double seconds, ulong seed, UIntPtr count, Vec3* paths, UIntPtr points);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_forecast_cases(
            ForecastHandle forecast, double seconds, Precedent* cases, UIntPtr capacity, Vec3* paths, UIntPtr points,
            out UIntPtr count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern void forecase_navmesh_free(IntPtr navmesh);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_navmesh_new(ref NativeNavmeshData data, out NavmeshHandle made);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_navmesh_from_obj(byte[] obj, Up up, out NavmeshHandle made);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_navmesh_polygon_count(NavmeshHandle navmesh, out UIntPtr count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_navmesh_set_closed(NavmeshHandle navmesh, int polygon, int isClosed);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_navmesh_polygon_at(NavmeshHandle navmesh, Vec3 point, out int polygon);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_navmesh_nearest_point(
            NavmeshHandle navmesh, Vec3 point, out Vec3 nearest);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_navmesh_is_clear(
            NavmeshHandle navmesh, Vec3 start, Vec3 end, out int isClear);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_navmesh_neighbours_of(
            NavmeshHandle navmesh, int polygon, int* neighbours, UIntPtr capacity, out UIntPtr count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern void forecase_habits_free(IntPtr habits);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_habits_new(ref HabitsConfig config, out HabitsHandle made);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_habits_clone(HabitsHandle habits, out HabitsHandle made);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_habits_observe(
            HabitsHandle habits, ulong player, byte* given, byte* action);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_habits_guesses(
            HabitsHandle habits, ulong player, byte* given, NativeChoice* guesses, UIntPtr capacity, out UIntPtr count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_habits_list(
            HabitsHandle habits, ulong player, NativeHabit* found, UIntPtr capacity, out UIntPtr count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_habits_seed(
            HabitsHandle habits, byte[] given, byte[] action, uint count, uint total);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_habits_set_half_life(HabitsHandle habits, double occasions);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_habits_player_named(HabitsHandle habits, byte[] name, out ulong player);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_habits_players(
            HabitsHandle habits, ulong* players, UIntPtr capacity, out UIntPtr count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_habits_forget(HabitsHandle habits, ulong player);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_habits_merge(HabitsHandle habits, HabitsHandle other);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_habits_save(HabitsHandle habits, byte[] path);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_habits_to_bytes(HabitsHandle habits, out Bytes bytes);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_habits_load(byte[] path, out HabitsHandle made);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_habits_from_bytes(byte[] data, UIntPtr size, out HabitsHandle made);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_search_new(out SearchHandle made);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern void forecase_search_free(IntPtr search);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_tracker_start_search(
            TrackerHandle tracker, SearchHandle search, ulong player);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_tracker_step_search(
            TrackerHandle tracker, SearchHandle search, double now, Sight* sights, UIntPtr count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_search_places(
            SearchHandle search, double radius, Whereabouts* places, UIntPtr capacity, out UIntPtr count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_search_cells(
            SearchHandle search, Whereabouts* cells, UIntPtr capacity, out UIntPtr count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status forecase_search_mark_empty(SearchHandle search, UIntPtr cell);
    }
}
