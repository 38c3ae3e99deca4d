#pragma once

#include "bot/game/question.hpp"
#include "bot/game/turn.hpp"

/// The rules that `take_turn` calls, grouped by the file that has them.
namespace bot24::game {

// moves.cpp
/// Calls the rule for the move's intent.
void make_move(GameContext& context, Actor& actor, const event::Move& move);

// dealing.cpp: how rounds open and close.
/// Deals the next hand of `state.order`. False, with nothing changed, if no hand fits it.
bool open_round(GameContext& context, const std::optional<Puzzle>& own_hand = {});
/// `again`: it was open already.
void show_round(GameContext& context, bool again);

/// The round's hand reached the chat at that moment, so its time counts from then.
void start_clock(Round& round, Instant arrived);

void close_round(GameContext& context, std::optional<Person> winner);
void reveal_and_close(GameContext& context, outcome::RoundOver::Why why);

void offer_worksheet(GameContext& context, const intent::Worksheet& wish);

/// A round's length in this chat; 0 for no clock.
std::chrono::seconds round_length(const GameContext& context);

// match.cpp: what follows a round.
/// These close the open round, and move its match on.
void end_with_winner(GameContext& context, const Person& winner);
void end_without_winner(GameContext& context, outcome::RoundOver::Why why);

/// Ends the open round, or a match's pause, if its time is up.
void pass_deadline(GameContext& context);

/// Goes on with a match that pauses or waits.
void resume_match(GameContext& context);
void end_match(GameContext& context, MatchEnd why);

std::chrono::seconds pause_length(const GameContext& context);
bool is_in_pausing_match(const GameContext& context);

// control.cpp: who may start, skip and stop a game, and when.
void start_play(GameContext& context, const Actor& actor, const intent::Play& play);

/// Closes the open round without a word, if its mode lets it give way to another game.
void put_round_aside(GameContext& context);

/// Deals a hand like the last, skipping the open one first.
void play_next(GameContext& context, const Actor& actor);

void skip_round(GameContext& context, const Actor& actor);
void stop_match(GameContext& context, const Actor& actor);

// round.cpp: what players do during a round.
void answer_round(GameContext& context, const Actor& actor, const intent::Answer& answer);
void claim_impossible(GameContext& context, const Actor& actor);
/// A hand without a deadline waits for its player, so the time that they were away does not count.
void discount_absence(GameContext& context, const event::Move& move);
void undo_step(GameContext& context, const intent::Undo& undo);

/// Answers a question that would give away the open round's hand.
void ask_about_round(GameContext& context, const Actor& actor, const Question& question);

/// Judges what one player sends, where each step may be a message of its own. Empty after a true
/// step, which is told and added to the steps.
std::optional<Verdict> judge_alone(GameContext& context, const Actor& actor,
                                   const intent::Answer& answer, const Puzzle& puzzle,
                                   std::string& steps_so_far);

/// Tells a player what is wrong with an answer. False if nothing is.
bool tell_mistake(GameContext& context, const Actor& actor, const Puzzle& puzzle,
                  const Verdict& verdict);

// late.cpp: answers to a round that is over.
void answer_late(GameContext& context, const Actor& actor, const EndedRound& ended,
                 const Attempt& attempt);
/// Null for a round that ended too long ago.
void claim_impossible_late(GameContext& context, const Actor& actor, const EndedRound* ended);

/// Tells of the last round's runners-up, if their answers were saved up during a pause.
void tell_runners_up(GameContext& context);

// scoring.cpp
/// What so many hints leave of a player's points.
double hint_factor(int hints);
int points_for(double difficulty, Duration taken, int hints);
int points_for(const Puzzle& puzzle, Duration taken, int hints);

/// The player's entry, which is added if need be.
Effort& effort_of(std::vector<Effort>& efforts, const Person& player);
/// The highest hint of the open round that they have been able to read.
int hints_seen(const GameContext& context, const Person& player);
/// Its place in the solver's list, unless it is beyond the solver's limits.
std::optional<int> place_of(const Right& right, const Puzzle& puzzle);

/// Adds to anyone's scores, and to their standing in the match that had that round.
void award(GameContext& context, std::int64_t round, const Standing& gain);

/// Takes a player off the standings of the latest match, or puts them back with their points.
void set_barred(ChatState& state, const std::string& user, bool is_barred);

/// Awards what a right answer to the open round is worth now. The caller tells it.
outcome::Won credit(GameContext& context, const Person& player, const Attempt& attempt,
                    const Right& right);
/// The same for calling a trap.
outcome::Won credit_call(GameContext& context, const Person& player);

// rankings.cpp
void show_ranking(GameContext& context, const Actor& actor, const intent::Top& top);
/// A page has its own way to ask for a name.
void show_daily_ranking(GameContext& context, const Actor& actor, bool is_for_page);
void show_record(GameContext& context, const Actor& actor);
/// Asks for confirmation first. Where roles are unknown, it takes a second person who is ranked.
void start_season(GameContext& context, const Actor& actor, const intent::NewSeason& wish);

// timers.cpp
/// Brings back the timers that were set under a clock which has since been set back.
void clamp_timers(GameContext& context);

// preferences.cpp
/// Changes the chat's settings that are given, and tells them all.
void apply_settings(GameContext& context, Actor& actor, const intent::Set& set);

void choose_name(GameContext& context, Actor& actor, const intent::Name& name);

// privacy.cpp
/// Erases only on a confirmation, and only if their last move got them the question.
void ask_to_forget(GameContext& context, Actor& actor, const intent::Forget& wish);

/// Takes every trace of a user out of the chat's state. A group's game stays playable.
void forget(GameContext& context, const std::string& user);

}  // namespace bot24::game
