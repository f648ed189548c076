using System.Runtime.InteropServices;

namespace Forecase
{
/// <summary>Where a shadow's controls came from.</summary>
    public enum ShadowSource : uint
    {
        /// <summary>What the player did at this place.</summary>
        Place,
        /// <summary>What they did elsewhere, in a like situation.</summary>
        Situation,
        /// <summary>The body is pressed against something, and is finding a way off it.</summary>
        Unstuck,
    }

/// <summary>What one body should do until the next frame.</summary>
    public struct ShadowControls
    {
        /// <summary>Units a second. A game with its own gravity takes the level part, and Jump.</summary>
        public Vec3 Velocity;
        /// <summary>The unit direction to face.</summary>
        public Vec3 Facing;
        /// <summary>Leave the ground.</summary>
        public bool Jump;
        /// <summary>Pull the trigger.</summary>
        public bool Fire;
        /// <summary>The weapon to hold, or null.</summary>
        public string Weapon;
        /// <summary>The move to be in, or null.</summary>
        public string Action;
        /// <summary>Where all this came from.</summary>
        public ShadowSource Source;
    }

// ForecaseControls.
    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeControls
    {
        private Vec3 velocity, facing;
        private int jump, fire;
        private ShadowSource source;
        private fixed byte weapon[NativeGuess.NameBytes];
        private fixed byte action[NativeGuess.NameBytes];

        internal ShadowControls Read()
        {
            var controls = new ShadowControls { Velocity = velocity, Facing = facing, Source = source };
            controls.Jump = jump != 0;
            controls.Fire = fire != 0;
            fixed (byte* held = weapon, move = action)
            {
                controls.Weapon = *held == 0 ? null : NativeGuess.Intern(held);
                controls.Action = *move == 0 ? null : NativeGuess.Intern(move);
            }
            return controls;
        }
    }

// ForecaseInput.
    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeInput
    {
        internal byte* Name;
        internal float Value;
    }

// ForecaseOrder.
    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeOrder
    {
        private Vec3 place;
        private ulong target;
        private int hasPlace, hasTarget;

        internal NativeOrder(Vec3? place, ulong? target)
        {
            this.place = place.GetValueOrDefault();
            this.target = target.GetValueOrDefault();
            hasPlace = place.HasValue ? 1 : 0;
            hasTarget = target.HasValue ? 1 : 0;
        }
    }
}
