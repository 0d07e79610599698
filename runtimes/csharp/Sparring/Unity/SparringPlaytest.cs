#if UNITY_5_3_OR_NEWER
#nullable enable
namespace Sparring.Unity
{
    /// <summary>A playtest for a web build, where the study's page does the uploading. Elsewhere, as in the editor, it sends nothing.</summary>
    public static class SparringPlaytest
    {
        /// <summary>Posts to the study's page.</summary>
#if UNITY_WEBGL && !UNITY_EDITOR
        public static Playtest InFrame() => Playtest.InFrame(Browser.SparringPost);
#else
        public static Playtest InFrame() => Playtest.InFrame(_ => { });
#endif
    }
}
#endif
