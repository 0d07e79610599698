#nullable enable
namespace Sparring
{
    using System;
    using System.Collections.Generic;
    using System.Diagnostics;
    using Sparring.Internal;

    /// <summary>Records what squads, choices, dials and pacers do, for <c>sparring inspect</c>. It changes no decision, except in a trial.</summary>
    /// <remarks>Use it, and all that it watches, from one thread.</remarks>
    /// <example><code>
    /// using var journal = new Journal("play.journal", trial: true);
    /// var squad = new Squad(rulebook, new Tactician(), journal: journal);
    /// journal.Round();
    /// </code></example>
    public sealed class Journal : IDisposable
    {
        private const int LongestName = 200;
        private const int MostActive = 64; // a game may make a squad for each room, and never begin a round
        private int room = MostActive;
        private const double Runs = 1e12;

        private readonly Twister? coin;
        private readonly long run = (long)(new Twister(null).NextDouble() * Runs); // whatever the seed, so that runs can share a file
        private readonly Stopwatch clock = Stopwatch.StartNew();
        private readonly JournalLine line = new JournalLine();
        private readonly List<Tap> active = new List<Tap>();
        private JournalFile? file;
        private Action<string>? listener;
        private long watched;

        /// <summary>A journal that goes to a file.</summary>
        /// <param name="path">The file, which grows from run to run. Processes that share it take turns, except under .NET on macOS.</param>
        /// <param name="trial">Whether a coin toss decides if each round is played with the designed weights or the learned ones. Learning goes on in both.</param>
        /// <param name="seed">The same seed gives the same tosses. Leave it out when a game is run many times.</param>
        public Journal(string path, bool trial = false, long? seed = null) : this(Check.Given("The path", path), null, trial, seed)
        {
        }

        /// <summary>A journal that goes to a function, which is given each record as it happens, as one line of JSON.</summary>
        public Journal(Action<string> listener, bool trial = false, long? seed = null) : this(null, listener, trial, seed)
        {
        }

        /// <summary>A journal that goes to a file and to a function. Either may be null.</summary>
        public Journal(string? path, Action<string>? listener, bool trial = false, long? seed = null)
        {
            if (path == null && listener == null) throw new SparringException("A journal goes to a path or a function, not null.");
            (file, this.listener, coin) = (path == null ? null : new JournalFile(path), listener, trial ? new Twister(seed) : null);
            Write("run", new JsonObject
            {
                ["format"] = "sparring.journal",
                ["version"] = 1,
                ["run"] = run,
                ["trial"] = trial,
                ["started"] = DateTimeOffset.UtcNow.ToUnixTimeMilliseconds() / 1000.0,
            });
        }

        /// <summary>Whether a trial plays this round with the designed weights. Hide it from the player.</summary>
        public bool Designed { get; private set; }

        internal double At => clock.Elapsed.TotalSeconds;

        /// <summary>Attaches a squad, as its argument <c>journal</c> does. Use it for one that was loaded, or to give it a name in the inspector.</summary>
        public void Watch(Squad squad, string? name = null) => Check.Given("The squad", squad).Attach(this, Checked(name));

        /// <summary>Attaches a choice.</summary>
        public void Watch(Choice choice, string? name = null) => Check.Given("The choice", choice).Attach(this, Checked(name));

        /// <summary>Attaches a dial.</summary>
        public void Watch(Dial dial, string? name = null) => Check.Given("The dial", dial).Attach(this, Checked(name));

        /// <summary>Attaches a pacer.</summary>
        public void Watch(Pacer pacer, string? name = null) => Check.Given("The pacer", pacer).Attach(this, Checked(name));

        /// <summary>Call it as each fight, wave or level begins.</summary>
        /// <param name="name">Says which, if they differ.</param>
        public void Round(string? name = null)
        {
            Checked(name);
            if (file == null && listener == null) return;
            SumUp();
            Designed = coin?.NextDouble() < 0.5;
            string? arm = coin == null ? null : Designed ? "designed" : "learned";
            Write("round", new JsonObject { ["run"] = run, ["name"] = name, ["arm"] = arm, ["at"] = At });
            file?.Flush();
        }

        /// <summary>Ends the last round and the trial, and writes what is left. The game may go on.</summary>
        public void Close()
        {
            SumUp();
            Write("end", new JsonObject { ["run"] = run, ["at"] = At });
            file?.Close();
            (file, listener, Designed) = (null, null, false);
        }

        /// <summary>The same as <see cref="Close"/>.</summary>
        public void Dispose() => Close();

        /// <summary>Returns the number that the thing's records carry as "of".</summary>
        internal long Introduce(string kind, string? name, JsonObject fields)
        {
            long number = run + ++watched;
            Write(kind, new JsonObject { ["of"] = number, ["run"] = run, ["name"] = name }.With(fields));
            return number;
        }

        internal void Write(string type, JsonObject fields) => Send(Begin(Json.Write(new JsonObject { ["type"] = type }.With(fields))));

        /// <summary>For the records that are written often. The next call reuses the line.</summary>
        internal JournalLine Begin(string json) => line.Clear().Raw(json);

        internal void Send(JournalLine record)
        {
            file?.Write(record.Written);
            listener?.Invoke(record.Written.ToString());
        }

        /// <summary>Only what acted in this round is held, so a squad that the game drops is let go.</summary>
        internal void NoteActive(Tap tap)
        {
            if (tap.IsActive) return;
            if (tap.WasLetGo) room++; // it is still in use, and must not be summed up on every frame
            tap.WasLetGo = false;
            if (active.Count == room)
            {
                foreach (Tap held in active) held.WasLetGo = true;
                SumUp();
            }
            tap.IsActive = true;
            active.Add(tap);
        }

        internal void Tick() => file?.FlushIfDue();

        private static string? Checked(string? name) => name == null || Names.Length(name) <= LongestName
            ? name
            : throw new SparringException($"A name is text of at most {LongestName} characters, not {Check.Shown(name)}.");

        private void SumUp()
        {
            Tap[] taps = active.ToArray();
            active.Clear();
            foreach (Tap tap in taps) tap.IsActive = false;
            foreach (Tap tap in taps) tap.SumUp();
        }
    }
}
