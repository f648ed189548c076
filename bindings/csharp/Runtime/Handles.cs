using System;
using System.Runtime.InteropServices;

namespace Forecase
{
// A disposed handle throws instead of dangling, and a forgotten one is freed by its finalizer.
    internal abstract class Handle : SafeHandle
    {
        protected Handle() : base(IntPtr.Zero, true)
        {
        }

        public override bool IsInvalid => handle == IntPtr.Zero;
    }

    internal sealed class TrackerHandle : Handle
    {
        protected override bool ReleaseHandle()
        {
            Native.forecase_tracker_free(handle);
            return true;
        }
    }

    internal sealed class ForecastHandle : Handle
    {
        protected override bool ReleaseHandle()
        {
            Native.forecase_forecast_free(handle);
            return true;
        }
    }

    internal sealed class BackgroundHandle : Handle
    {
        protected override bool ReleaseHandle()
        {
            Native.forecase_background_free(handle);
            return true;
        }
    }

    internal sealed class NavmeshHandle : Handle
    {
        protected override bool ReleaseHandle()
        {
            Native.forecase_navmesh_free(handle);
            return true;
        }
    }

    internal sealed class SearchHandle : Handle
    {
        protected override bool ReleaseHandle()
        {
            Native.forecase_search_free(handle);
            return true;
        }
    }

    internal sealed class ShadowHandle : Handle
    {
        protected override bool ReleaseHandle()
        {
            Native.forecase_shadow_free(handle);
            return true;
        }
    }

    internal sealed class HabitsHandle : Handle
    {
        protected override bool ReleaseHandle()
        {
            Native.forecase_habits_free(handle);
            return true;
        }
    }
}
