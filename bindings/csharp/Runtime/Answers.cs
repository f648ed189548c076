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
        /// <summary>The chance of a hit, from 0 to 1. For a shot at the floor, any damage is a hit.</summary>
        public double Chance;
        /// <summary>The expected damage, from 0 to 1, where a direct hit does 1.</summary>
        public double Damage;
        private readonly int isAtFloor;

        /// <summary>Whether it is aimed to burst on the floor at the target, and not to strike the player.</summary>
        public bool IsAtFloor => isAtFloor != 0;
    }

/// <summary>A past case that a forecast rests on.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Precedent
    {
        /// <summary>The case's share of the weight.</summary>
        public double Probability;
        /// <summary>Seconds of play since it was learned.</summary>
        public double Age;
        /// <summary>Whose case it is.</summary>
        public ulong Player;
        private readonly int isPlace, isReversed;

        /// <summary>Whether it was recalled for its place on the level, or else for its way of moving.</summary>
        public bool IsPlace => isPlace != 0;
        /// <summary>Whether it is a path played backwards, which counts for less.</summary>
        public bool IsReversed => isReversed != 0;
    }

/// <summary>What a player does when some literals hold, and the evidence for it.</summary>
    public struct Habit
    {
        /// <summary>The literals, joined by ";". Empty if they do it whatever holds.</summary>
        public string Given;
        /// <summary>What they do.</summary>
        public string Action;
        /// <summary>The chance that they do it on the next occasion.</summary>
        public double Chance;
        /// <summary>How many of the total had this action.</summary>
        public uint Count;
        /// <summary>The occasions that agree in the literals that matter, since the player last changed.</summary>
        public uint Total;
    }

/// <summary>A place that a player who is out of sight has probably reached.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Whereabouts
    {
        /// <summary>The middle of the place.</summary>
        public Vec3 Position;
        /// <summary>The chance of this place. From a forecast, it is among those given with it.</summary>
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
