#include "bot/service/memos.hpp"

#include <boost/container_hash/hash.hpp>
#include <boost/json.hpp>
#include <span>

namespace bot24::service {
namespace {

namespace json = boost::json;

using Words = std::array<std::uint64_t, 3>;
using News = std::tuple<std::uint64_t, Words, std::string, std::string>;

constexpr auto topic = "memos";
constexpr std::int64_t lifetime_seconds = std::chrono::seconds{reading::memo_lifetime}.count();
constexpr std::int64_t seconds_between_sweeps = 300;

std::uint64_t key_of(const chat::Message& message) {
  const std::hash<std::string> hash_of;
  std::size_t person = hash_of(message.chat.platform);
  boost::hash_combine(person, hash_of(message.user.id));
  std::size_t place = person;
  boost::hash_combine(place, hash_of(message.chat.id));
  return std::uint64_t{static_cast<std::uint32_t>(person)} << 32U |
         static_cast<std::uint32_t>(place);
}

std::uint32_t seconds_of(game::Instant now) {
  return static_cast<std::uint32_t>(game::unix_seconds(now));
}

/// Whichever way the clock has gone.
std::int64_t seconds_apart(std::int64_t first, std::int64_t second) {
  return std::abs(first - second);
}

}  // namespace

Memos::Memos(async::Peers& peers) : peers_(peers) {
  peers_.listen(topic,
                {.on_news = [this](auto, const auto& news) { hear(news); }, .on_change = [] {}});
}

std::optional<reading::Memo> Memos::recall(const chat::Message& message, game::Instant now) {
  const Key key = key_of(message);
  Shard& shard = shard_of(key);
  const std::scoped_lock lock(shard.mutex);
  const auto found = shard.memos.find(key);
  if (found == shard.memos.end()) return {};
  const bool has_expired = seconds_apart(found->second.at, seconds_of(now)) >= lifetime_seconds;
  if (has_expired) return {};
  reading::Memo memo = unpack(found->second);
  if (const auto texts = shard.texts.find(key); texts != shard.texts.end()) {
    memo.steps = texts->second.steps;
    memo.sheet = texts->second.sheet;
  }
  return memo;
}

void Memos::keep(const chat::Message& message, const reading::Memo& memo, game::Instant now) {
  const Key key = key_of(message);
  const Packed packed = pack(memo, now);
  Texts texts{memo.steps, memo.sheet};
  if (peers_.may_have_others()) peers_.tell(topic, to_news(key, packed, texts));
  store(key, packed, std::move(texts));
}

void Memos::forget_sender(const chat::Message& message) {
  erase_person(key_of(message));
  peers_.tell(topic, std::to_string(key_of(message)));
}

std::size_t Memos::size() {
  std::size_t count = 0;
  for (Shard& shard : shards_) {
    const std::scoped_lock lock(shard.mutex);
    count += shard.memos.size();
  }
  return count;
}

Memos::Packed Memos::pack(const reading::Memo& memo, game::Instant now) {
  // Only whether it is zero, odd or even matters.
  const int misses = memo.misses > 2 ? 2 - (memo.misses % 2) : memo.misses;
  Packed packed{};
  packed.at = seconds_of(now);
  packed.misses = misses & 3;
  packed.mark = memo.mark;
  if (!memo.exercise) return packed;
  const auto& [puzzle, written, restrictions, refuses_powers] = *memo.exercise;
  const game::Hand& numbers = written.empty() ? puzzle.numbers : written;
  std::ranges::copy(numbers, packed.numbers.begin());
  packed.count = numbers.size() & 7U;
  packed.target = puzzle.target & 0xf'ffff;
  packed.ordered = restrictions.ordered ? 1 : 0;
  packed.no_brackets = restrictions.no_brackets ? 1 : 0;
  packed.no_fractions = restrictions.no_fractions ? 1 : 0;
  packed.powers = puzzle.powers ? 1 : 0;
  packed.hints = memo.hints & 3;
  packed.refuses_powers = refuses_powers ? 1 : 0;
  packed.listed = memo.listed & 0x1ffU;
  packed.solution = (memo.solution > 0x7f ? 1 : std::max(memo.solution, 0)) & 0x7f;
  return packed;
}

reading::Memo Memos::unpack(const Packed& packed) {
  reading::Memo memo{.hints = static_cast<int>(packed.hints),
                     .listed = packed.listed,
                     .mark = packed.mark,
                     .misses = static_cast<int>(packed.misses)};
  const auto count = std::min<std::size_t>(packed.count, packed.numbers.size());
  const game::Hand written(packed.numbers.begin(), packed.numbers.begin() + count);
  game::Puzzle puzzle{written, static_cast<int>(packed.target), packed.powers != 0};
  if (solver::find_fault(puzzle)) return memo;
  std::ranges::sort(puzzle.numbers);
  memo.exercise = {puzzle,
                   written,
                   {packed.ordered != 0, packed.no_brackets != 0, packed.no_fractions != 0},
                   packed.refuses_powers != 0};
  memo.solution = packed.solution == 0 ? game::intent::last_solution : packed.solution;
  return memo;
}

/// A list of the key, the memo's three words and its texts. A key alone erases its person.
std::string Memos::to_news(Key key, const Packed& packed, const Texts& texts) {
  return json::serialize(
      json::value_from(News{key, std::bit_cast<Words>(packed), texts.steps, texts.sheet}));
}

void Memos::hear(const std::string& news) {
  boost::system::error_code error;
  const auto parsed = json::parse(news, error);
  if (const auto key = json::try_value_to<Key>(parsed)) erase_person(*key);
  if (const auto memo = json::try_value_to<News>(parsed)) {
    const auto& [key, words, steps, sheet] = *memo;
    store(key, std::bit_cast<Packed>(words), {steps, sheet});
  }
}

void Memos::store(Key key, const Packed& packed, Texts texts) {
  Shard& shard = shard_of(key);
  const std::scoped_lock lock(shard.mutex);
  auto& memos = shard.memos;
  if (seconds_apart(shard.swept_at, packed.at) >= seconds_between_sweeps) {
    shard.swept_at = packed.at;
    erase_if(memos, [&](const auto& memo) {
      return seconds_apart(memo.second.at, packed.at) >= lifetime_seconds;
    });
    erase_if(shard.texts, [&](const auto& entry) { return !memos.contains(entry.first); });
  }
  if (memos.size() >= capacity / shards_.size()) {
    std::vector<std::pair<std::uint32_t, Key>> ages;
    for (const auto& [other, memo] : memos) ages.emplace_back(memo.at, other);
    const auto oldest = std::span(ages).first(ages.size() / 8);
    std::ranges::nth_element(ages, ages.begin() + std::ssize(oldest));
    for (const auto& [at, other] : oldest) memos.erase(other);
  }
  memos[key] = packed;
  shard.texts.erase(key);
  if (texts.steps.empty() && texts.sheet.empty()) return;
  if (shard.texts.size() >= capacity_for_texts / shards_.size())
    shard.texts.erase(shard.texts.begin());
  shard.texts.emplace(key, std::move(texts));
}

void Memos::erase_person(Key key) {
  Shard& shard = shard_of(key);
  const std::scoped_lock lock(shard.mutex);
  const auto is_theirs = [&](const auto& entry) { return entry.first >> 32U == key >> 32U; };
  erase_if(shard.memos, is_theirs);
  erase_if(shard.texts, is_theirs);
}

}  // namespace bot24::service
