#nullable enable
namespace Sparring
{
    using System;
    using System.Threading.Tasks;
    using Sparring.Internal;

    /// <summary>Tells a Sparring study what happens in a game. Only <see cref="FlushAsync"/> waits for the network, and up to 200,000 events can wait in memory.</summary>
    /// <remarks>Once there is one, memories and saves last only for that run. Make it before your squads and dials, and make none in the game that you ship.</remarks>
    public sealed class Playtest : IDisposable
    {
        private const int LongestType = 60;
        private const int LongestEvent = 4000;

        private readonly Action<string>? postToPage;
        private readonly Uploader? uploader;

        private Playtest(Action<string>? postToPage, Uploader? uploader)
        {
            (this.postToPage, this.uploader) = (postToPage, uploader);
            Saves.EnterMatch();
        }

        /// <summary>How many events the server has yet to confirm.</summary>
        public int Waiting => uploader?.Waiting ?? 0;

        /// <summary>What the match's timer showed at the server's last reply, in seconds. Null before one, and in a frame.</summary>
        public double? SecondsLeft => uploader?.SecondsLeft;

        /// <summary>Why the server refused an upload, as for a mistyped code. Until <see cref="Retry"/>, events are kept and not sent.</summary>
        public string? Refusal => uploader?.Refusal;

        /// <summary>For a downloaded build. Events go out in numbered uploads, each sent again until it is answered.</summary>
        /// <param name="studyUrl">The address that participants open.</param>
        /// <param name="code">The code on the participant's page, as they typed it.</param>
        public static Playtest ForBuild(string studyUrl, string code)
        {
            if (Platform.IsWeb) throw new SparringException("A web build has no threads or sockets to upload with. Use SparringPlaytest.InFrame().");
            if (!Uri.TryCreate(studyUrl, UriKind.Absolute, out Uri? study) || study.Scheme is not ("http" or "https"))
            {
                throw new SparringException($"{Check.Shown(studyUrl)} is not a study's address. Give the one that participants open, with https:// or http://.");
            }
            var events = new Uri(study.GetLeftPart(UriPartial.Path).TrimEnd('/') + "/api/events");
            return new Playtest(null, new Uploader(events, Check.Given("code", code)));
        }

        /// <summary>For a web game in the study's frame, where the page does the uploading.</summary>
        /// <param name="postToPage">Passes JSON text to the browser's <c>parent.postMessage(text, "*")</c>.</param>
        public static Playtest InFrame(Action<string> postToPage) => new Playtest(Check.Given("postToPage", postToPage), null);

        /// <summary>Says that the game has loaded. In a frame this starts the timer, and in a build it checks the code.</summary>
        public void Ready()
        {
            postToPage?.Invoke("{\"type\":\"ready\"}");
            uploader?.Greet();
        }

        /// <summary>Logs an event, such as <c>Event("death", ("by", "orc"), ("x", 3))</c>.</summary>
        /// <param name="type">The kind of event, in up to 60 characters. The report counts events by it.</param>
        /// <param name="details">Names with text, numbers, true or false, enums, lists or dictionaries. "time" is in seconds into the match, and is by default when the event arrives.</param>
        public void Event(string type, params (string Name, object? Value)[] details)
        {
            if (string.IsNullOrWhiteSpace(type) || Names.Length(type) > LongestType)
            {
                throw new SparringException($"Name the kind of event with 1 to {LongestType} characters, not {Check.Shown(type)}.");
            }
            var entry = new JsonObject { ["type"] = type };
            foreach (var (name, value) in details)
            {
                if (name == null || entry.ContainsKey(name)) throw new SparringException($"The event {Check.Shown(type)} cannot take {Check.Shown(name)}. Give each detail its own name.");
                entry[name] = value;
            }
            // Checked here as the server would check it, since one unfit event would hold up all the rest.
            string json = Json.Write(entry);
            if (json.Length > LongestEvent) throw new SparringException($"The event {Check.Shown(type)} is longer than 4,000 characters as JSON. Send less.");
            Field written = JsonReader.Read(json, $"The event {Check.Shown(type)}");
            if (written.Has("time")) written["time"].Number(0, 1e12);
            postToPage?.Invoke($"{{\"type\":\"event\",\"event\":{json}}}");
            uploader?.Add(json);
        }

        /// <summary>Says that the game is over. In a frame this ends the match, and in a build it sends what is waiting at once.</summary>
        public void Done()
        {
            postToPage?.Invoke("{\"type\":\"done\"}");
            uploader?.Hurry();
        }

        /// <summary>Waits until the server has every event, as before quitting. It is safe to block on from a game's main thread.</summary>
        /// <param name="patience">The longest wait. Sending goes on afterwards.</param>
        /// <returns>False if the time ran out, or if there is a <see cref="Refusal"/>.</returns>
        public Task<bool> FlushAsync(TimeSpan patience) => uploader?.FlushAsync(patience) ?? Task.FromResult(true);

        /// <summary>After a <see cref="Refusal"/>, sends what is waiting under a corrected <paramref name="code"/>.</summary>
        public void Retry(string code) => uploader?.Retry(Check.Given("code", code));

        /// <summary>Stops sending. Events that are still waiting are lost, so call <see cref="FlushAsync"/> first.</summary>
        public void Dispose() => uploader?.Dispose();
    }
}
