// A duel in the console. The fencer learns which attack gets past you, and the dial sets its strength.
// Options follow "--", as in `dotnet run -- --bot`:
//   --bot      A bot with a habit plays for you.
//   --journal  Records the play, for `sparring inspect memory/play.journal`.
//   --trial    The same, but about half the rounds have the designed weights, to show what learning adds.
using Sparring;

const string SquadPath = "memory/squad.json", DialPath = "memory/dial.json", LogPath = "memory/play.csv", JournalPath = "memory/play.journal";
const int Rounds = 20;

try
{
    Directory.CreateDirectory("memory");
    bool bot = args.Contains("--bot");
    bool trial = args.Contains("--trial");
    using Journal? journal = trial || args.Contains("--journal") ? new Journal(JournalPath, trial) : null;
    var squad = new Squad(Rulebook.FromJson(Duel.Rules), new Tactician(), seed: bot ? 1 : null, memory: MemoryFile.Load(SquadPath), journal: journal);
    var dial = new Dial(0.3, knobs: [new Knob("strength", 5, 30)], memory: MemoryFile.Load(DialPath), journal: journal);
    var recorder = new Recorder();
    var duel = new Duel(squad, recorder, bot ? new Bot() : new Keyboard());

    for (int round = 0; round < Rounds; round++)
    {
        journal?.Round();
        int strength = (int)dial.Pick()["strength"];
        Console.WriteLine($"Round {dial.Rounds + 1}: the fencer has strength {strength}.");
        Ending ending = duel.Fight(strength);
        if (ending == Ending.NeverBegun) break;
        if (ending == Ending.WalkedOut) dial.Quit();
        else dial.Report(failed: ending == Ending.Lost);

        squad.Settle();
        MemoryFile.Save(SquadPath, squad.Memory());
        MemoryFile.Save(DialPath, dial.Memory());
        if (ending == Ending.WalkedOut) break;
        Console.WriteLine(ending == Ending.Lost ? "You fall." : "You win.");
        recorder.Append(LogPath);
    }

    Console.WriteLine($"\nWhat the fencer knows after {dial.Rounds} rounds:");
    foreach (Lesson lesson in squad.Lessons()) Console.WriteLine(lesson);
    Console.WriteLine(dial.Describe());
    return 0;
}
catch (SparringException error)
{
    Console.Error.WriteLine(error.Message);
    return 1;
}
