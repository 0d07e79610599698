#nullable enable
namespace Sparring.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>The causes of one kind of hit in one family. Decisions are always given latest first.</summary>
    /// <remarks>
    /// Each move tends to hit after its own lag, with its own size. A hit is shared in proportion to a table of each, and
    /// the tables then move toward those shares. Lags and sizes are on log scales, so no unit matters.
    /// </remarks>
    internal sealed class Credit
    {
        private const int SizesPerE = 2, BandsPerE = 4;
        private const int MostKept = 64, Farthest = 2000; // sizes, and bands: how many, and how far from 0 they are numbered
        private const int Young = 100, StudiedEvery = 16; // each of the first hits of a size is studied, and then a sample
        private const double LeastStep = 1.0 / 300;

        // Until the tables say otherwise, the latest decision is much the likeliest cause.
        private const double FirstGuess = 0.3, LeastGuess = 0.0003;
        private const double Parsimony = 0.3; // and an older one must always fit a little better, or noise would breed causes
        private const double SizeGuess = 0.05;
        private const double Chance = 2.3; // standard errors. Each one beyond these multiplies a rate by e^Boost
        private const double Boost = 1.2, MostBoost = 3;
        private const double ReachMargin = 1.3, LeastReachStep = 0.002, FarEnd = 0.1;
        private const double Negligible = 1e-4, Memorable = 0.01;

        private readonly Shelf<Band> bands;
        private readonly Shelf<Size> sizes;
        private readonly Size unseen;
        private double guess = FirstGuess;
        private double[] chances; // each move's recent chance of being drawn
        private double[] totals;

        public Credit(int moves)
        {
            (chances, totals, unseen) = (Figures.Filled(moves, 1.0 / moves), new double[moves], new Size(moves));
            (bands, sizes) = (new Shelf<Band>(MostKept, () => new Band(moves)), new Shelf<Size>(MostKept, () => new Size(moves)));
        }

        public double Reach { get; private set; }
        public long Studied { get; private set; }
        public bool HasBegun => sizes.Count > 0;

        /// <summary>One that is new is added to the table only if <paramref name="keep"/>.</summary>
        public Size SizeOf(double amount, bool keep)
        {
            int number = (int)Math.Floor(SizesPerE * Math.Log(amount) + 0.5);
            if (sizes.Find(number) is Size known) return known;
            if (!keep) return unseen;
            if (sizes.Count == MostKept) sizes.RemoveAt(RarestSize());
            return sizes.Put(number);
        }

        public void Likelihoods(Size size, List<Decision> decisions, ReadOnlySpan<double> lags, Span<double> likelihoods)
        {
            double total = Figures.Sum(totals), usual = Figures.Sum(size.Credit) / Math.Max(total, Negligible) + 0.001;
            double prior = SizeGuess * Math.Max(total + guess, Negligible);
            for (int place = 0; place < lags.Length; place++)
            {
                int move = decisions[place].Move;
                double nearness = lags[0] / lags[place], rate = guess * nearness * nearness + LeastGuess;
                if (bands.Find(BandOf(lags[place])) is Band band)
                {
                    rate += band.Credit[move] / chances[move];
                    double proof = band.Surplus[move] / Math.Sqrt(band.Noise[move] + 1);
                    if (proof > Chance) rate *= Math.Exp(Math.Min(Boost * (proof - Chance), MostBoost));
                }
                double fit = (size.Credit[move] + prior * usual) / (totals[move] + prior);
                likelihoods[place] = rate * fit * nearness * Math.Pow(place + 1, -Parsimony); // a later band is wider
            }
        }

        public void Study(Size size, List<Decision> decisions, ReadOnlySpan<double> lags, ReadOnlySpan<double> shares, double now)
        {
            double step = Math.Max(3.0 / (++Studied + 10), LeastStep);
            Fade(1 - step);
            for (int move = 0; move < chances.Length; move++)
            {
                chances[move] += step * (Math.Max(decisions[0].Weights[move] / 100, Negligible) - chances[move]);
            }
            for (int place = 0; place < lags.Length; place++)
            {
                Decision decision = decisions[place];
                int move = decision.Move, number = BandOf(lags[place]);
                size.Credit[move] += step * shares[place];
                totals[move] += step * shares[place];
                Band? band = bands.Find(number) ?? (bands.Count < MostKept ? bands.Put(number) : null);
                if (band == null) continue;
                band.Credit[move] += step * shares[place];
                if (decision.Band != number) band.CountTrial(decision); // a burst of hits is one trial, and not many
                decision.Band = number;
            }
            Extend(size, now - decisions[OldestCause(shares)].Time);
        }

        /// <summary>A memory leaves out the bands that have earned next to nothing, and the trials.</summary>
        public JsonObject Describe(bool whole) => new JsonObject
        {
            ["studied"] = Studied,
            ["guess"] = guess,
            ["chances"] = chances,
            ["totals"] = totals,
            ["bands"] = bands.Sorted.Where(band => whole || Figures.Sum(band.Credit) >= Memorable).Select(band =>
                new JsonObject { ["lag"] = band.Number, ["credit"] = band.Credit }
                    .With(whole ? new JsonObject { ["surplus"] = band.Surplus, ["noise"] = band.Noise } : new JsonObject())),
            ["sizes"] = sizes.Sorted.Select(size =>
                new JsonObject { ["size"] = size.Number, ["credit"] = size.Credit, ["hits"] = size.Hits, ["studied"] = size.Studied, ["reach"] = size.Reach }),
        };

        public void Restore(Field saved)
        {
            int moves = totals.Length;
            Studied = saved["studied"].Count();
            guess = saved["guess"].Number(0, 1);
            chances = saved["chances"].Numbers(moves, Negligible / 2, 2);
            totals = saved["totals"].Numbers(moves, 0, 2);
            foreach (Field entry in saved["bands"].Items(0, MostKept))
            {
                Band band = bands.Put(entry["lag"].Integer(-Farthest, Farthest));
                band.Credit = entry["credit"].Numbers(moves, 0, 2);
                if (!entry.Has("noise")) continue;
                band.Surplus = entry["surplus"].Numbers(moves, -1e9, 1e9);
                band.Noise = entry["noise"].Numbers(moves, -0.5, 1e9); // 0, but for rounding
            }
            foreach (Field entry in saved["sizes"].Items(0, MostKept))
            {
                Size size = sizes.Put(entry["size"].Integer(-Farthest, Farthest));
                size.Credit = entry["credit"].Numbers(moves, 0, 2);
                size.Hits = (long)entry["hits"].Whole(1, Field.LargestExact);
                size.Studied = entry["studied"].Count();
                size.Reach = entry["reach"].Number(0, 2 * Decision.MaxTime);
            }
            TakeStock();
        }

        private static int BandOf(double lag) => (int)Math.Floor(BandsPerE * Math.Log(lag) + 0.5);

        /// <summary>The place of the oldest decision that has a real part in a hit.</summary>
        private static int OldestCause(ReadOnlySpan<double> shares)
        {
            int place = shares.Length - 1;
            for (double beyond = shares[place]; beyond < FarEnd;) beyond += shares[--place];
            return place;
        }

        private int RarestSize()
        {
            int rarest = 0;
            for (int place = 1; place < sizes.Count; place++)
            {
                if ((sizes[place].Hits, sizes[place].Number).CompareTo((sizes[rarest].Hits, sizes[rarest].Number)) < 0) rarest = place;
            }
            return rarest;
        }

        /// <summary>A reach rises at once and falls slowly: a decision judged too soon misses its hit.</summary>
        private void Extend(Size size, double lag)
        {
            double step = Math.Max(0.5 / (++size.Studied + 2), LeastReachStep), far = ReachMargin * lag;
            size.Reach = Math.Max(far, size.Reach + step * (far - size.Reach));
            TakeStock();
        }

        private void TakeStock()
        {
            Reach = 0;
            for (int place = 0; place < sizes.Count; place++) Reach = Math.Max(Reach, sizes[place].Reach);
        }

        private void Fade(double kept)
        {
            const double Lasting = 1 - LeastStep;
            guess *= kept;
            Figures.Multiply(totals, kept);
            for (int place = 0; place < sizes.Count; place++) Figures.Multiply(sizes[place].Credit, kept);
            for (int place = bands.Count - 1; place >= 0; place--)
            {
                Band band = bands[place];
                Figures.Multiply(band.Credit, kept);
                Figures.Multiply(band.Surplus, Lasting);
                Figures.Multiply(band.Noise, Lasting * Lasting);
                if (Figures.Sum(band.Credit) + Figures.Sum(band.Noise) < Negligible) bands.RemoveAt(place);
            }
        }

        /// <summary>Hits of about one size: each move's credit for them, and how late they may still come.</summary>
        public sealed class Size : IShelved
        {
            public Size(int moves) => Credit = new double[moves];

            public int Number { get; private set; }
            public double[] Credit { get; set; }
            public long Hits { get; set; }
            public long Studied { get; set; }
            public double Reach { get; set; }

            /// <summary>Counts a hit, and says whether to study it.</summary>
            public bool Count() => ++Hits <= Young || Hits % StudiedEvery == 0;

            public void Renew(int number)
            {
                (Number, Hits, Studied, Reach) = (number, 0, 0, 0);
                Array.Fill(Credit, 0);
            }
        }

        /// <summary>For each move at about one lag: its credit, and how often it was there beyond chance.</summary>
        /// <remarks>At a steady beat, many lags fit a hit equally well. But draws are a randomised trial: the surplus sums (1 if drawn) − (its chance), and the noise is its variance.</remarks>
        private sealed class Band : IShelved
        {
            public Band(int moves) => (Credit, Surplus, Noise) = (new double[moves], new double[moves], new double[moves]);

            public int Number { get; private set; }
            public double[] Credit { get; set; }
            public double[] Surplus { get; set; }
            public double[] Noise { get; set; }

            public void CountTrial(Decision decision)
            {
                Surplus[decision.Move] += 1;
                for (int move = 0; move < Surplus.Length; move++)
                {
                    double chance = decision.Weights[move];
                    Surplus[move] -= chance / 100;
                    Noise[move] += chance * (100 - chance) / 10_000;
                }
            }

            public void Renew(int number)
            {
                Number = number;
                Array.Fill(Credit, 0);
                Array.Fill(Surplus, 0);
                Array.Fill(Noise, 0);
            }
        }
    }
}
