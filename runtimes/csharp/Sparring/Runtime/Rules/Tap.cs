#nullable enable
namespace Sparring.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>Tells a journal what a squad or a choice does. docs/formats.md lists the records.</summary>
    internal sealed class Tap
    {
        // What was learned is told again once the decisions have grown by this share, within these bounds.
        private const int Growth = 10, FewestBetween = 10, MostBetween = 1000;

        private readonly Journal journal;
        private readonly long of;
        private readonly Func<JsonObject> summary;
        private readonly string decisionOpening, hitOpening, outcomeOpening, stateOpening;
        private readonly List<(long? Decision, double Amount)> paid = new List<(long?, double)>();
        private long decisions, nextSummary, steps;

        /// <summary><paramref name="summary"/> gives the fields of a "learned" record.</summary>
        public Tap(Journal journal, long of, Func<JsonObject> summary)
        {
            string Opening(string type) => Json.Write(new JsonObject { ["type"] = type, ["of"] = of }).TrimEnd('}');
            (this.journal, this.of, this.summary) = (journal, of, summary);
            (decisionOpening, hitOpening, outcomeOpening, stateOpening) = (Opening("decision"), Opening("hit"), Opening("outcome"), Opening("state"));
        }

        /// <summary>Whether a trial plays this round with the designed weights.</summary>
        public bool Designed => journal.Designed;

        /// <summary>Whether the journal holds it, to sum it up as the round ends.</summary>
        public bool IsActive { get; set; }

        public bool WasLetGo { get; set; }

        /// <summary>A family's entry in a summary.</summary>
        public static JsonObject Learned(string state, string trigger, string[] moves, double[] weights) =>
            new JsonObject { ["state"] = state, ["event"] = trigger, ["weights"] = JsonObject.Of(moves, (_, move) => weights[move]) };

        public void SumUp()
        {
            nextSummary = decisions + Math.Clamp(decisions / Growth, FewestBetween, MostBetween);
            journal.Write("learned", new JsonObject { ["of"] = of, ["at"] = journal.At, ["steps"] = steps }.With(summary()));
        }

        public void Step()
        {
            steps++;
            journal.NoteActive(this);
            journal.Tick();
        }

        public void Decided(Decision decision, bool[] allowed, IReadOnlyCollection<string>? exclude)
        {
            JournalLine line = About(Drawn(decision.Number, decision.Choice), decision.Time, decision.Agent);
            line.Raw(",\"state\":").Text(decision.State).Raw(",\"event\":").Text(decision.Event);
            Explain(line, decision.Family.Moves, decision.Weights, decision.Facts, decision.Hints, allowed, exclude);
        }

        public void Picked(long number, string move, string[] moves, double[] odds, List<Fact> facts, double[]? hints, bool[] allowed, IReadOnlyCollection<string>? exclude) =>
            Explain(Drawn(number, move), moves, odds, facts, hints, allowed, exclude);

        /// <summary>Notes a share of the hit that is being reported. The decision is null if it is too old to be kept.</summary>
        public void Paid(Decision? decision, double amount) => paid.Add((decision?.Number, amount));

        public void Reported(double time, AgentName agent, Hit kind, double amount, string? move)
        {
            JournalLine line = About(journal.Begin(hitOpening), time, agent);
            line.Raw(",\"kind\":").Text(Tactics.Kinds[(int)kind]).Raw(",\"amount\":").Number(amount).Raw(",\"credit\":[");
            foreach (var (decision, share) in paid)
            {
                (decision is long number ? line.Raw('[').Whole(number) : line.Raw("[null")).Raw(',').Number(share).Raw("],");
            }
            paid.Clear();
            line.End(']');
            if (move != null) line.Raw(",\"move\":").Text(move);
            journal.Send(line.Raw('}'));
        }

        public void Outcome(long number, double amount) =>
            journal.Send(journal.Begin(outcomeOpening).Raw(",\"n\":").Whole(number).Raw(",\"amount\":").Number(amount).Raw('}'));

        /// <summary>A change that no draw made. The cause is "spawn", "event", "died" or "despawn".</summary>
        public void Moved(double time, AgentName agent, string? state, string cause) =>
            journal.Send(About(journal.Begin(stateOpening), time, agent).Raw(",\"state\":").Value(state).Raw(",\"cause\":").Text(cause).Raw('}'));

        private static JournalLine About(JournalLine line, double time, AgentName agent) =>
            line.Raw(",\"time\":").Number(time).Raw(",\"agent\":").Value(agent.Value);

        private JournalLine Drawn(long number, string move)
        {
            journal.NoteActive(this); // first, since it may write records of its own
            return journal.Begin(decisionOpening).Raw(",\"step\":").Whole(steps).Raw(",\"n\":").Whole(number).Raw(",\"move\":").Text(move);
        }

        private void Explain(JournalLine line, string[] moves, double[] odds, List<Fact> facts, double[]? hints, bool[] allowed, IReadOnlyCollection<string>? exclude)
        {
            line.Raw(",\"odds\":{");
            // To two places. The margin keeps the last bit of a double from settling a tie.
            for (int move = 0; move < moves.Length; move++) line.Text(moves[move]).Raw(':').Percent((uint)(100 * odds[move] + 0.5001)).Raw(',');
            line.End('}');
            if (facts.Count > 0)
            {
                line.Raw(",\"facts\":{");
                foreach (Fact fact in facts) line.Text(fact.Name).Raw(':').Value(fact.Value.Value).Raw(',');
                line.End('}');
            }
            if (hints != null)
            {
                line.Raw(",\"hints\":{");
                for (int move = 0; move < moves.Length; move++) line.Text(moves[move]).Raw(':').Number(hints[move]).Raw(',');
                line.End('}');
            }
            if (Array.IndexOf(allowed, false) >= 0)
            {
                line.Raw(",\"barred\":{");
                for (int move = 0; move < moves.Length; move++)
                {
                    if (!allowed[move]) line.Text(moves[move]).Raw(':').Text(exclude?.Contains(moves[move]) == true ? "excluded" : "limit").Raw(',');
                }
                line.End('}');
            }
            journal.Send(line.Raw('}'));
            if (++decisions >= nextSummary) SumUp();
        }
    }
}
