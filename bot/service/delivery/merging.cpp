#include "bot/service/delivery/merging.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include "bot/service/stored_replies.hpp"

namespace bot24::service {
namespace {

using namespace std::chrono_literals;
using store::Urgency;

/// A forum topic waits no longer than this for a game in another.
constexpr game::Duration thread_patience = 15s;
/// The blank line between two replies.
constexpr std::size_t gap_bytes = 2;
/// Kept free for "…and 12 more". A reply is not cut shorter than this either.
constexpr std::size_t last_line_bytes = 64;
constexpr std::string_view cut_mark = "\n…";

/// A row of the outbox, on its way into the message.
struct Part {
  /// The order in which they get room.
  enum class Rank { game, reply, minor_verdict };
  enum class Fate { waits, goes, dropped };

  store::Queued row;
  chat::Replies replies;
  Rank rank = Rank::reply;
  Fate fate = Fate::waits;

  std::size_t bytes() const { return chat::joined_text(replies).size() + gap_bytes; }
};
using Parts = std::vector<Part>;
using Rank = Part::Rank;
using Fate = Part::Fate;

Part part_of(store::Queued row) {
  auto replies = decode_replies(row.replies);
  Rank rank = row.label.is_game() ? Rank::game : Rank::reply;
  if (row.label.is_minor_verdict() && replies.size() == 1) rank = Rank::minor_verdict;
  // One person reads everything, in order.
  if (!row.chat.group) rank = Rank::reply;
  return {std::move(row), std::move(replies), rank};
}

std::vector<Part*> waiting_of(Parts& parts, Rank rank) {
  std::vector<Part*> found;
  for (auto& part : parts) {
    if (part.rank == rank && part.fate == Fate::waits) found.push_back(&part);
  }
  return found;
}

void keep_one_thread(std::vector<store::Queued>& rows, game::Instant now) {
  const auto game = std::ranges::find_if(rows, &store::Label::is_game, &store::Queued::label);
  const bool is_overdue = now - rows.front().queued_at >= thread_patience;
  const auto thread = (game == rows.end() || is_overdue ? rows.front() : *game).chat.thread;
  std::erase_if(rows, [&](const store::Queued& row) { return row.chat.thread != thread; });
}

/// Of several rows with the same key, only the newest is worth sending.
std::string key_of(const Part& part) {
  const auto& [urgency, key, news] = part.row.label;
  if (urgency == Urgency::reply && !key.empty()) return key;
  if (part.rank == Rank::minor_verdict && !part.row.asker.empty())
    return key + " for " + part.row.asker;
  return "text " + chat::joined_text(part.replies);
}

void drop_superseded(Parts& parts) {
  const auto is_aside = [](const Part& part) {
    return part.rank == Rank::minor_verdict && part.row.label.urgency == Urgency::aside;
  };
  const bool has_news = !std::ranges::all_of(parts, is_aside);
  std::set<std::string> keys;
  for (auto& part : std::views::reverse(parts)) {
    const bool is_newest = keys.insert(key_of(part)).second;
    if (!is_newest || (has_news && is_aside(part))) part.fate = Fate::dropped;
  }
}

/// Only the last hand can be played, and it is shown once.
void drop_old_deals(Parts& parts) {
  std::optional<game::Puzzle> unshown;
  for (const auto& part : parts) {
    for (const auto& reply : part.replies) {
      if (reply.kind == chat::Kind::round_started) unshown = reply.puzzle;
    }
  }
  for (auto& part : parts) {
    if (part.fate == Fate::dropped) continue;
    std::erase_if(part.replies, [&](const chat::Reply& reply) {
      if (reply.kind != chat::Kind::round_started) return false;
      if (reply.puzzle != unshown) return true;
      unshown.reset();
      return false;
    });
    if (part.replies.empty()) part.fate = Fate::dropped;
  }
}

/// Takes parts in their order, up to the first that does not fit. False if one did not.
bool take_while_they_fit(const std::vector<Part*>& parts, std::size_t& room) {
  for (Part* part : parts) {
    if (part->bytes() > room) return false;
    room -= part->bytes();
    part->fate = Fate::goes;
  }
  return true;
}

/// The replies in order, except that a member who has asked for more than a whole message goes
/// last, so that nobody waits behind that flood.
std::vector<Part*> floods_last(std::vector<Part*> replies, std::size_t max_bytes) {
  std::map<std::string, std::size_t> bytes;
  for (const Part* part : replies) bytes[part->row.asker] += part->bytes();
  std::ranges::stable_partition(replies, [&](const Part* part) {
    return !part->row.chat.group || bytes[part->row.asker] <= max_bytes + gap_bytes;
  });
  return replies;
}

/// A long list of solutions is cut, rather than kept waiting for as long as a game goes on.
void cut_to_room(Part& part, std::size_t room) {
  if (part.bytes() <= room || part.replies.size() > 1 || room < last_line_bytes) return;
  auto& text = part.replies.front().text;
  text.resize(chat::cut_to_fit(text, room - gap_bytes - cut_mark.size()).size());
  text += cut_mark;
}

/// The first line about each hand names it, and those that follow need not.
void shorten(const std::vector<Part*>& verdicts) {
  const chat::Reply* previous = nullptr;
  for (Part* part : verdicts) {
    chat::Reply& reply = part->replies.front();
    const bool follows = previous != nullptr && previous->brief && previous->puzzle == reply.puzzle;
    reply.text =
        follows && reply.brief ? *reply.brief : reply.text.substr(0, reply.text.find('\n'));
    previous = &reply;
  }
}

void name_addressees(Parts& parts) {
  const auto is_for_another = [&](const Part& part) {
    return part.row.asker != parts.front().row.asker;
  };
  if (std::ranges::none_of(parts, is_for_another)) return;
  for (auto& part : parts) {
    for (auto& reply : part.replies) reply.text = reply.with_addressee.value_or(reply.text);
  }
}

/// A new hand goes below the runners-up of the last, where it is seen.
void put_deal_last(chat::Replies& replies) {
  const auto deal = std::ranges::find(replies, chat::Kind::round_started, &chat::Reply::kind);
  if (deal == replies.end()) return;
  const auto is_runner_up = [&](const chat::Reply& reply) {
    return reply.kind == chat::Kind::late && reply.puzzle != deal->puzzle;
  };
  std::rotate(deal, deal + 1, std::find_if_not(deal + 1, replies.end(), is_runner_up));
}

/// Sends as many lines as fit, and counts the rest in one more.
void take_verdicts(const std::vector<Part*>& verdicts, std::size_t room,
                   const wording::Catalogues& catalogues) {
  for (auto at = verdicts.begin(); at != verdicts.end(); ++at) {
    Part& part = **at;
    part.fate = Fate::goes;
    const auto left = verdicts.end() - at;
    if (part.bytes() + (left > 1 ? last_line_bytes : 0) <= room) {
      room -= part.bytes();
      continue;
    }
    chat::Reply& reply = part.replies.front();
    reply.text =
        catalogues[reply.language].say("late.more_players", {{"count", std::to_string(left)}});
    for (++at; at != verdicts.end(); ++at) (*at)->fate = Fate::dropped;
    return;
  }
}

void choose(Parts& parts, std::size_t room, const wording::Catalogues& catalogues) {
  const auto game = waiting_of(parts, Rank::game);
  const auto replies = floods_last(waiting_of(parts, Rank::reply), room);
  const auto verdicts = waiting_of(parts, Rank::minor_verdict);
  if (verdicts.size() > 1) shorten(verdicts);

  // A row that is too long by itself goes alone, and the platform cuts it.
  const auto& first = game.empty() && verdicts.empty() ? replies : game;
  if (!first.empty() && first.front()->bytes() > room) {
    first.front()->fate = Fate::goes;
    return;
  }
  if (!take_while_they_fit(game, room) || room < 2 * last_line_bytes) return;

  std::size_t wanted = verdicts.empty() ? 0 : last_line_bytes;
  for (const Part* part : verdicts) wanted += part->bytes();
  const std::size_t reserved = std::min(wanted, room / 2);
  room -= reserved;
  if (!replies.empty()) cut_to_room(*replies.front(), room);
  take_while_they_fit(replies, room);
  take_verdicts(verdicts, room + reserved, catalogues);
}

chat::Replies replies_of(const std::vector<Part*>& parts) {
  const bool game_has_buttons = std::ranges::any_of(parts, [](const Part* part) {
    return part->rank == Rank::game && !chat::joined_suggestions(part->replies).empty();
  });
  chat::Replies replies;
  bool after_verdict = false;
  for (Part* part : parts) {
    const bool is_verdict = part->rank == Rank::minor_verdict;
    if (std::exchange(after_verdict, is_verdict) && is_verdict) {
      replies.back().text += "\n" + part->replies.front().text;
      continue;
    }
    for (auto& reply : part->replies) {
      if (game_has_buttons && part->rank != Rank::game) reply.suggestions.clear();
      replies.push_back(std::move(reply));
    }
  }
  put_deal_last(replies);
  return replies;
}

Merged assemble(Parts& parts) {
  Merged merged{.push = {.chat = parts.front().row.chat}};
  std::vector<Part*> going;
  for (auto& part : parts) {
    if (part.fate == Fate::goes) going.push_back(&part);
    if (part.fate == Fate::dropped) merged.dropped.push_back(std::move(part.row));
  }
  if (going.empty()) return merged;
  const auto by_urgency = [](const Part* part) {
    return std::pair{part->row.reply_token.empty(), part->rank};
  };
  const store::Queued& answered = std::ranges::min(going, {}, by_urgency)->row;
  // The expiry keeps ids apart even where a restored backup hands out a row's number again.
  merged.push.id =
      fmt::format("{}-{}", answered.expires_at.time_since_epoch().count(), answered.id);
  merged.push.reply_token = answered.reply_token;
  merged.push.replies = replies_of(going);
  for (Part* part : going) {
    merged.push.attempts = std::max(merged.push.attempts, part->row.attempts);
    merged.rows.push_back(std::move(part->row));
  }
  return merged;
}

}  // namespace

Merged merge(std::vector<store::Queued> waiting, std::size_t max_bytes,
             const wording::Catalogues& catalogues, game::Instant now) {
  if (max_bytes == 0) waiting.resize(1);
  std::ranges::sort(waiting, {}, &store::Queued::id);
  keep_one_thread(waiting, now);
  Parts parts;
  for (auto& row : waiting) parts.push_back(part_of(std::move(row)));
  if (parts.size() == 1) {
    parts.front().fate = Fate::goes;
  } else {
    name_addressees(parts);
    drop_superseded(parts);
    drop_old_deals(parts);
    choose(parts, max_bytes, catalogues);
  }
  return assemble(parts);
}

}  // namespace bot24::service
