using System.Runtime.InteropServices;

namespace Forecase
{
/// <summary>How to fire.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Shot
    {
        /// <summary>The unit direction in which to launch.</summary>
        public Vec3 Direction;
        /// <summary>Where the shot will be after its flight time.</summary>
        public Vec3 Target;
        /// <summary>Seconds from launch to the target; 0 for hitscan.</summary>
        public double FlightTime;
        /// <summary>The chance of a hit, from 0 to 1.</summary>
        public double Chance;
    }

/// <summary>A place that a player who is out of sight has probably reached.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Whereabouts
    {
        /// <summary>The middle of the place.</summary>
        public Vec3 Position;
        /// <summary>The chance of this place, among those given with it.</summary>
        public double Probability;
        /// <summary>How far round it to look.</summary>
        public double Radius;
    }

/// <summary>Where a player's likeliest next goal has been reached before.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Destination
    {
        /// <summary>The place.</summary>
        public Vec3 Position;
        /// <summary>The chance that the player is heading there, from 0 to 1.</summary>
        public double Probability;
    }

/// <summary>A behaviour or an action, and its chance.</summary>
    public struct Guess
    {
        /// <summary>The event tag or the action, as the game named it.</summary>
        public string Name;
        /// <summary>From 0 to 1.</summary>
        public double Probability;
        /// <summary>For a next action, the seconds until it starts; otherwise zero.</summary>
        public double StartsIn;
    }

/// <summary>What became of the sightings handed to a background tracker. The rest are still waiting.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Counts
    {
        /// <summary>All that were handed over.</summary>
        public ulong Handed;
        /// <summary>Learned from, and answered.</summary>
        public ulong Observed;
        /// <summary>Left out as late or repeated.</summary>
        public ulong Skipped;
        /// <summary>Refused by the tracker. Flush gives the reason.</summary>
        public ulong Refused;
        /// <summary>Pushed out of a full queue.</summary>
        public ulong Dropped;
    }
}
