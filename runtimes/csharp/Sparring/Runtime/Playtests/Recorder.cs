#nullable enable
namespace Sparring
{
    using System;
    using System.Collections.Generic;
    using System.IO;
    using System.Linq;
    using System.Text;
    using Sparring.Internal;

    /// <summary>Writes the play log that <c>sparring interest</c> measures: where the opponents went, and how each game ended.</summary>
    public sealed class Recorder
    {
        private const double LargestValue = 1e12;
        private const string PlainHeader = "game,step,opponent,x,y,killed";
        private const string VersionedHeader = PlainHeader + ",version";
        private const string FormulaStarts = "=+-@\uFF1D\uFF0B\uFF0D\uFF20";

        private readonly Queue<Game> games = new Queue<Game>();
        private readonly string? version;
        private readonly int keep;
        private Game current = new Game();

        /// <summary>A recorder with no games yet.</summary>
        /// <param name="version">Names this version of the game, so that a log can compare several.</param>
        /// <param name="keep">If given, only this many of the latest games are held.</param>
        public Recorder(string? version = null, int? keep = null)
        {
            if (version?.Trim() == "") throw new SparringException("version is empty. Give it a name, or leave it out.");
            (this.version, this.keep) = (version, Check.Integer("keep", keep ?? int.MaxValue, 2, int.MaxValue));
        }

        /// <summary>How many finished games are held.</summary>
        public int Games => games.Count;

        /// <summary>Notes where an opponent is. Call it after each of its turns, or a few times a second.</summary>
        /// <param name="step">Turns or seconds since this game began.</param>
        /// <param name="opponent">A different name for each opponent in a game.</param>
        /// <param name="x">Its position, in any unit.</param>
        /// <param name="y">Its position on the other axis of the ground, which is z in most 3D games.</param>
        public void Visit(double step, string opponent, double x, double y)
        {
            if (string.IsNullOrWhiteSpace(opponent)) throw new SparringException("The opponent's name is empty. Give each opponent its own.");
            Check.Number("step", step, 0, LargestValue);
            current.Visits.Add((step, opponent, Check.Number("x", x, -LargestValue, LargestValue), Check.Number("y", y, -LargestValue, LargestValue)));
            current.Steps = Math.Max(current.Steps, step);
        }

        /// <summary>Finishes the game.</summary>
        /// <param name="step">Turns or seconds since it began.</param>
        /// <param name="killed">Whether the player lost it to the opponents.</param>
        public void End(double step, bool killed)
        {
            if (Check.Number("step", step, 0, LargestValue) < current.Steps)
            {
                throw new SparringException(
                    $"The game cannot end at step {Check.Shown(step)}, before its visit at step {Check.Shown(current.Steps)}. "
                    + "Give End and Visit the same clock, and restart it with each game.");
            }
            (current.Steps, current.Killed) = (step, killed);
            games.Enqueue(current);
            if (games.Count > keep) games.Dequeue();
            Discard();
        }

        /// <summary>Forgets the game in progress, as when the player quits to the menu.</summary>
        public void Discard() => current = new Game();

        /// <summary>The finished games as the text of a play log.</summary>
        public string ToCsv() =>
            (version == null ? PlainHeader : VersionedHeader) + "\r\n" + string.Concat(games.Select((game, i) => Rows(game, $"{i + 1}", version)));

        /// <summary>Writes <see cref="ToCsv"/> in place of any file at <paramref name="path"/>.</summary>
        public void Write(string path) => Files.Write(path, ToCsv());

        /// <summary>Adds the games not yet appended to the log at <paramref name="path"/>, which grows from run to run.</summary>
        /// <remarks>Processes that share the log wait up to five seconds for their turn. A call that fails adds nothing, and can be tried again. If a process is killed in this call, delete that game's rows.</remarks>
        public void Append(string path)
        {
            Game[] fresh = games.Where(game => !game.Appended).ToArray();
            lock (SharedFile.Gate) Files.Guard(path, "written", () => AppendTo(path, fresh));
            foreach (Game game in fresh) game.Appended = true;
        }

        private static string Rows(Game game, string name, string? version)
        {
            string ending = (version == null ? "" : "," + Cell(version)) + "\r\n";
            var rows = new StringBuilder();
            foreach (var (step, opponent, x, y) in game.Visits)
            {
                rows.Append($"{name},{Json.Number(step)},{Cell(opponent)},{Json.Number(x)},{Json.Number(y)},0{ending}");
            }
            return rows.Append($"{name},{Json.Number(game.Steps)},,,,{(game.Killed ? 1 : 0)}{ending}").ToString();
        }

        /// <summary>Text that a spreadsheet shows as text, never as a formula.</summary>
        private static string Cell(string text)
        {
            if (FormulaStarts.IndexOf(text.TrimStart()[0]) >= 0) text = "'" + text;
            return text.IndexOfAny(new[] { ',', '"', '\r', '\n' }) < 0 ? text : $"\"{text.Replace("\"", "\"\"")}\"";
        }

        private bool AppendTo(string path, Game[] fresh)
        {
            using FileStream file = SharedFile.OpenAlone(path);
            using SharedFile.Turn turn = SharedFile.TakeTurn(file);
            string? header = new StreamReader(file).ReadLine()?.TrimEnd();
            string? named = version ?? (header == PlainHeader ? null : "unnamed");
            if (header != null && named != null && header != VersionedHeader)
            {
                throw new SparringException($"{path}, line 1: rows can be added only below the header {VersionedHeader}. Name a new file.");
            }
            // Random names, so that logs from many runs and machines can be joined.
            string rows = string.Concat(fresh.Select(game => Rows(game, "g" + Guid.NewGuid().ToString("N").Substring(0, 12), named)));
            long length = file.Length;
            file.Position = Math.Max(length - 1, 0);
            string start = file.ReadByte() switch { -1 => VersionedHeader + "\r\n", '\n' => "", _ => "\r\n" };
            try
            {
                file.Write(Encoding.UTF8.GetBytes(start + rows));
                file.Flush(flushToDisk: true);
            }
            catch
            {
                file.SetLength(length);
                throw;
            }
            return true;
        }

        private sealed class Game
        {
            public List<(double Step, string Opponent, double X, double Y)> Visits { get; } = new List<(double, string, double, double)>();
            public double Steps { get; set; }
            public bool Killed { get; set; }
            public bool Appended { get; set; }
        }
    }
}
