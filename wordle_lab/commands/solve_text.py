"""What `wordle-lab solve` prints for people."""

from collections import Counter

from wordle_panel.solver import Suggestion, summarise

WORDS_SHOWN = 10
SCORE_FORMATS = {
    "frequency": "letter score {:,.0f}",
    "entropy": "{:.2f} bits",
    "best": "about {:.2f} guesses to go",
}


def describe_advice(candidates: list[str], suggestions: list[Suggestion], strategy: str) -> str:
    if len(candidates) == 1:
        return f"The answer is {candidates[0]}."
    shown = " ".join(candidates[:WORDS_SHOWN]) + (" ..." if len(candidates) > WORDS_SHOWN else "")
    lines = [f"{len(candidates):,} words left: {shown}", "Try, best first:"]
    for word, score in suggestions:
        remark = "" if word in candidates else "  (can't be the answer)"
        lines.append(f"  {word}  {SCORE_FORMATS[strategy].format(score)}{remark}")
    return "\n".join(lines)


def describe_plays(plays: dict[str, list[str]], strategy: str) -> str:
    mean, worst, losses = summarise(plays)
    games_by_length = Counter(len(guesses) for guesses in plays.values())
    total = sum(length * games for length, games in games_by_length.items())
    opener = next(iter(plays.values()))[0]
    return "\n".join(
        [
            f"{strategy} opens with {opener}. Games: {len(plays):,}. Guesses: {total:,}.",
            f"Mean {mean:.4f}, worst {worst}, lost {losses:,}.",
            "guesses   games",
            *(f"{length:7} {games:7,}" for length, games in sorted(games_by_length.items())),
        ]
    )
