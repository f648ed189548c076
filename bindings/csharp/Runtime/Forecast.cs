using System;

namespace Forecase
{
/// <summary>
/// A copy of one player's forecast. Make it once, and refill it on each frame; an NPC that loses sight of the player
/// keeps the last. Times are seconds after its sighting. Any number of threads may read it between refills.
/// </summary>
    public sealed unsafe class Forecast : IDisposable
    {
        /// <summary>The most shots, routes or whereabouts that one call gives.</summary>
        public const int MaxCandidates = 4;

        internal readonly ForecastHandle Handle;

        /// <summary>An empty forecast, for TryGetForecast to fill.</summary>
        public Forecast()
        {
            Native.forecase_forecast_new(out Handle).Answered();
        }

        /// <summary>The game time of the sighting that the forecast starts from.</summary>
        public double Time
        {
            get
            {
                Filled(Native.forecase_forecast_time(Handle, out double time));
                return time;
            }
        }

        /// <summary>The position with the least expected miss.</summary>
        public Vec3 PositionIn(double seconds)
        {
            Filled(Native.forecase_forecast_position_in(Handle, seconds, out Vec3 position));
            return position;
        }

        /// <summary>A position to draw at a game time, for some seconds after it. It follows PositionIn, but takes
        /// about a tenth of a second over each change of mind.</summary>
        public Vec3 SteadyPosition(double now, double ahead)
        {
            Filled(Native.forecase_forecast_steady_position(Handle, now, ahead, out Vec3 position));
            return position;
        }

        /// <summary>The radius round PositionIn that holds this share of outcomes, from 0 to 1.</summary>
        public double RadiusIn(double seconds, double share)
        {
            Filled(Native.forecase_forecast_radius_in(Handle, seconds, share, out double radius));
            return radius;
        }

        /// <summary>The point likeliest to be within the hit radius of the player.</summary>
        public Vec3 AimIn(double seconds, double hitRadius)
        {
            Filled(Native.forecase_forecast_aim_in(Handle, seconds, hitRadius, out Vec3 aim));
            return aim;
        }

        /// <summary>The chance that the player will be within the radius of the point.</summary>
        public double ChanceIn(double seconds, Vec3 point, double radius)
        {
            Filled(Native.forecase_forecast_chance_in(Handle, seconds, point, radius, out double chance));
            return chance;
        }

        /// <summary>The natural logarithm of the probability density at the point.</summary>
        public double LogDensity(double seconds, Vec3 point)
        {
            Filled(Native.forecase_forecast_log_density(Handle, seconds, point, out double density));
            return density;
        }

        /// <summary>Fills every row with a path, from now to that many seconds ahead, so that together they cover the
        /// distribution. The same seed gives the same paths.</summary>
        public void Sample(double seconds, ulong seed, Vec3[,] paths)
        {
            UIntPtr points = Points(paths, UIntPtr.Zero);
            fixed (Vec3* path = paths)
            {
                var count = (UIntPtr)paths.GetLength(0);
                Filled(Native.forecase_forecast_sample(Handle, seconds, seed, count, path, points));
            }
        }

        /// <summary>Writes the cases behind the forecast, and returns how many. Row n of the paths receives what
        /// followed case n, as in GetRoutes.</summary>
        public int GetCases(double seconds, Precedent[] cases, Vec3[,] paths)
        {
            UIntPtr room = Native.Length(cases, nameof(cases)), points = Points(paths, room);
            fixed (Precedent* first = cases)
                fixed (Vec3* path = paths)
                {
                    Filled(Native.forecase_forecast_cases(Handle, seconds, first, room, path, points, out var count));
                    return (int)count;
                }
        }

        /// <summary>Finds the shot that is likeliest to hit. False if the player is out of its reach.</summary>
        public bool TryIntercept(Vec3 muzzle, Projectile projectile, out Shot shot)
        {
            var native = new NativeProjectile(ref projectile);
            shot = default(Shot);
            return Filled(Native.forecase_forecast_intercept(Handle, muzzle, ref native, out shot));
        }

        /// <summary>
        /// Writes distinct shots, the best first, and returns how many. Row n of the paths receives points from the
        /// muzzle to the target of shot n, for the game to cast rays between.
        /// </summary>
        public int GetShots(Vec3 muzzle, Projectile projectile, Shot[] shots, Vec3[,] paths)
        {
            var native = new NativeProjectile(ref projectile);
            UIntPtr room = Room(shots, nameof(shots)), points = Points(paths, room);
            fixed (Shot* first = shots)
                fixed (Vec3* path = paths)
                {
                    Filled(Native.forecase_forecast_shots(Handle, muzzle, ref native, first, room, path, points,
                                                          out var count));
                    return (int)count;
                }
        }

        /// <summary>
        /// Writes the probabilities of the distinct ways that the player may go, the likeliest first, and returns how
        /// many. Row n of the paths receives points along route n, evenly spaced from now to that many seconds ahead.
        /// </summary>
        public int GetRoutes(double seconds, double[] probabilities, Vec3[,] paths)
        {
            UIntPtr room = Room(probabilities, nameof(probabilities)), points = Points(paths, room);
            fixed (double* first = probabilities)
                fixed (Vec3* path = paths)
                {
                    Filled(Native.forecase_forecast_routes(Handle, seconds, first, room, path, points, out var count));
                    return (int)count;
                }
        }

        /// <summary>Removes blocked routes: bit n stands for route n. False, with no change, if that is all.</summary>
        public bool TryVeto(uint blocked) => Filled(Native.forecase_forecast_veto(Handle, blocked));

        /// <summary>Writes the places probably reached by a game time, and returns how many.</summary>
        public int GetWhereabouts(double now, Whereabouts[] places)
        {
            UIntPtr room = Room(places, nameof(places));
            fixed (Whereabouts* first = places)
            {
                Filled(Native.forecase_forecast_whereabouts(Handle, now, first, room, out var count));
                return (int)count;
            }
        }

        /// <summary>Frees the copy.</summary>
        public void Dispose() => Handle.Dispose();

        internal static ForecastHandle HandleOf(Forecast forecast) =>
        (forecast ?? throw new ArgumentNullException(nameof(forecast))).Handle;

        private static bool Filled(Native.Status status)
        {
            if (status == Native.Status.NoForecast)
            {
                throw new InvalidOperationException("The forecast is empty: TryGetForecast has not filled it.");
            }
            return status.Answered();
        }

        private static UIntPtr Room(Array array, string name) =>
        (UIntPtr)Math.Min(MaxCandidates, (array ?? throw new ArgumentNullException(name)).Length);

        private static UIntPtr Points(Vec3[,] paths, UIntPtr candidates)
        {
            if ((paths ?? throw new ArgumentNullException(nameof(paths))).GetLength(0) < (int)candidates)
            {
                throw new ArgumentException("There must be a row for each candidate.", nameof(paths));
            }
            return (UIntPtr)paths.GetLength(1);
        }
    }
}
