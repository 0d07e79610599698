#if UNITY_5_3_OR_NEWER
#nullable enable
namespace Sparring.Unity
{
    using System.Collections.Generic;
    using UnityEngine;
    using UnityEngine.Events;

    /// <summary>One enemy of a squad. While it is disabled it keeps its state and its timer, decides nothing and counts toward no limit. Its hits still count.</summary>
    [AddComponentMenu("Sparring/Sparring Agent")]
    public sealed class SparringAgent : MonoBehaviour
    {
        private static readonly Dictionary<Agent, SparringAgent> Owners = new Dictionary<Agent, SparringAgent>();

        [Tooltip("If empty, the squad on this object or on its nearest parent.")]
        public SparringSquad? squad;

        [Tooltip("Raised with each state that it enters: on an event, when a timer runs out, or after a death.")]
        public UnityEvent<string> onEnter = new UnityEvent<string>();

        private Agent? agent;
        private Brain? brain;
        private long announced;

        /// <summary>The plain agent, which joins the squad when it is first used, or at Start.</summary>
        public Agent Agent => agent ?? Join();

        /// <summary>What it is doing now.</summary>
        public string State => Agent.State;

        // isActiveAndEnabled would be false in another component's Awake or OnEnable.
        private bool IsAwake => this != null && enabled && gameObject.activeInHierarchy;

        /// <summary>Draws the next state and returns it, as <see cref="Sparring.Agent.Handle"/> does.</summary>
        public string Handle(string eventName, Situation? situation = null, IReadOnlyCollection<string>? exclude = null, IReadOnlyDictionary<string, double>? hints = null)
        {
            if (!IsAwake) return State;
            Agent.Park(false);
            Agent.Handle(eventName, situation, exclude, hints);
            Announce();
            return State;
        }

        /// <summary><see cref="Handle"/> in a form that the inspector can connect to an event.</summary>
        public void Send(string eventName) => Handle(eventName);

        /// <summary>Reports a hit by this enemy, even one that lands after it was pooled or destroyed.</summary>
        public void Dealt(double damage, string? move = null) => Agent.Dealt(damage, move);

        /// <summary>Reports a hit on this enemy.</summary>
        public void Received(double damage) => Agent.Received(damage);

        /// <summary>Reports another kind of success, in units of damage.</summary>
        public void Reward(double amount, string? move = null) => Agent.Reward(amount, move);

        /// <summary>Ends this life, and returns to the start state. Call it before a dead enemy is pooled or destroyed.</summary>
        public void Died()
        {
            Agent.Died();
            Announce();
        }

        internal static void Announce(Agent[] timedOut)
        {
            foreach (Agent moved in timedOut)
            {
                if (Owners.TryGetValue(moved, out SparringAgent? owner)) owner.Announce();
            }
        }

        private Agent Join()
        {
            if (squad == null) squad = GetComponentInParent<SparringSquad>(true);
            if (squad == null) throw new SparringException($"{name}: the agent has no Squad. Set one, or add a Sparring Squad to this object or a parent.");
            brain = squad.Brain;
            brain.Users++; // it may outlive its squad's scene
            agent = squad.Squad.Spawn();
            (Owners[agent], announced) = (this, agent.Entries);
            agent.Park(!IsAwake);
            return agent;
        }

        /// <summary>A state that was entered while it was disabled is announced when it wakes.</summary>
        private void Announce()
        {
            if (!IsAwake || announced == Agent.Entries) return;
            announced = Agent.Entries;
            onEnter.Invoke(State);
        }

        private void Start() => _ = Agent;

        private void OnEnable()
        {
            if (agent == null) return;
            agent.Park(false);
            Announce();
        }

        private void OnDisable() => agent?.Park(true);

        private void OnDestroy()
        {
            if (agent == null) return;
            Owners.Remove(agent);
            agent.Despawn();
            Keeper.Leave(brain!);
        }
    }
}
#endif
