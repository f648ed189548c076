#if UNITY_5_3_OR_NEWER
using UnityEngine;

namespace Forecase
{
/// <summary>Draws forecasts in Unity's Scene view, for tuning and debugging.</summary>
    public static class ForecastGizmos
    {
        private const int Segments = 12;

        private static readonly double[] Probabilities = new double[Forecast.MaxCandidates];
        private static readonly Vec3[,] Paths = new Vec3[Forecast.MaxCandidates, Segments + 1];

        /// <summary>Draws a forecast's path, its routes, and a sphere that holds 90% of outcomes. Call it from
        /// OnDrawGizmos.</summary>
        public static void Draw(Forecast forecast, double seconds = 1)
        {
            Color before = Gizmos.color;
            int routes = forecast.GetRoutes(seconds, Probabilities, Paths);
            for (int route = 0; route < routes; route++)
            {
                Gizmos.color = new Color(0, 1, 1, (float)Probabilities[route]);
                for (int point = 0; point < Segments; point++)
                {
                    Gizmos.DrawLine(Paths[route, point], Paths[route, point + 1]);
                }
            }
            Gizmos.color = new Color(1, 1, 0, 1);
            double step = seconds / Segments;
            for (int point = 0; point < Segments; point++)
            {
                Gizmos.DrawLine(forecast.PositionIn(step * point), forecast.PositionIn(step * (point + 1)));
            }
            Gizmos.DrawWireSphere(forecast.PositionIn(seconds), (float)forecast.RadiusIn(seconds, 0.9));
            Gizmos.color = before;
        }
    }
}
#endif
