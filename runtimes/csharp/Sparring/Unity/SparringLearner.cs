#if UNITY_5_3_OR_NEWER
#nullable enable
namespace Sparring.Unity
{
    using UnityEngine;

    /// <summary>What the components for a squad, a choice and a dial have in common: a memory that is shared and saved by name.</summary>
    /// <remarks>
    /// The fields are read when the component is first used, or at its Start.
    /// The memory is NAME.save.json in <c>Application.persistentDataPath</c>, and a damaged one is set aside.
    /// A web build uses <c>localStorage</c>, under your company and product names.
    /// Give each rulebook its own name: if two components with different settings learn at the same time, each save keeps only one's progress.
    /// </remarks>
    public abstract class SparringLearner : MonoBehaviour
    {
        [Tooltip("Components with one name share one memory, across scenes and runs. With no name, nothing is kept.")]
        public string saveName = "";

        [Tooltip("A memory that a new player starts from. Optional.")]
        public TextAsset? startingMemory;

        private Brain? brain;

        private protected bool HasJoined => brain != null;

        // Lazy, so that the order of Awake calls does not matter.
        internal Brain Brain
        {
            get
            {
                if (brain != null) return brain;
                brain = Keeper.Join(saveName.Trim(), Kind, Settings, memory => Make(memory ?? (startingMemory == null ? null : startingMemory.text)));
                Apply();
                return brain;
            }
        }

        private protected abstract string Kind { get; }

        /// <summary>Differs between two components that cannot be the same squad, choice or dial.</summary>
        private protected abstract string Settings { get; }

        /// <summary>Saves now. It also saves by itself: every 15 seconds, on a pause, on lost focus and on quitting.</summary>
        public void Save() => Keeper.Save(Brain.Saved);

        /// <summary>The number as it was typed in the inspector: 0.01f is less than 0.01.</summary>
        private protected static double Typed(float value) => (double)(decimal)value;

        private protected abstract object Make(string? memory);

        /// <summary>Passes on the fields that may change while the game runs.</summary>
        private protected abstract void Apply();

        protected void Reset() => saveName = $"{name} {Kind}";

        protected void Start() => _ = Brain;

        protected void OnValidate()
        {
            if (HasJoined) Apply();
        }

        protected void OnDestroy()
        {
            if (brain != null) Keeper.Leave(brain);
        }
    }
}
#endif
