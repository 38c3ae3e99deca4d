#include "bot/service/owner/player_lists.hpp"

#include <array>
#include <ranges>
#include <unordered_set>

#include "bot/game/daily/zone.hpp"
#include "bot/service/names.hpp"

namespace bot24::service {
namespace {

using NameSource = NameReport::Source;
using NameState = NameReport::State;
using Players = std::vector<store::PlayerId>;

/// One more than a page, which tells whether another follows.
constexpr std::size_t rows_to_read = PlayerLists::page_size + 1;

NameState state_of(const NameReport& name, const game::Player& record, const Context& context) {
  if (const auto objection = objection_to(name.name, record, context))
    return objection == game::NameRefusal::hidden ? NameState::hidden : NameState::blocked;
  if (name.source != NameSource::chosen) return NameState::shown;
  if (record.name_approved) return NameState::approved;
  return context.rules.names_need_approval ? NameState::waiting : NameState::shown;
}

/// The first is the one that is spelt as `first`, if any.
PlayerReport report_on(store::Transaction& tables, const Context& context,
                       const store::PlayerId& who, const std::string& first) {
  const auto& [platform, id, room] = who;
  const game::Player record = tables.players.load(platform, id);
  std::vector<NameReport> names;
  std::set<std::string> keys{""};
  const auto add = [&](const std::string& name, NameSource source) {
    if (!keys.insert(chat::key_of_text(name)).second) return;
    names.push_back({.name = name, .source = source});
    names.back().state = state_of(names.back(), record, context);
  };
  add(record.name, NameSource::chosen);
  for (const auto& name : tables.players.nicknames(platform, id)) add(name, NameSource::nickname);
  for (const auto& seat : tables.names.rooms_of(platform, id))
    add(tables.names.held_in(seat, id), NameSource::room);
  if (context.is_page(platform)) {
    for (const auto& name : tables.results.names_of(id)) add(name, NameSource::room);
  }
  add(tables.bans.name_of(platform, id), NameSource::former);
  for (const auto& key : record.hidden_names) add(key, NameSource::former);
  std::ranges::stable_partition(names, [&](const NameReport& name) { return name.name == first; });
  return {platform,
          id,
          context.tags.of(id),
          std::move(names),
          tables.bans.has(platform, id),
          tables.scores.totals(platform, {id}).points};
}

/// Each player once, from all of each platform's public rankings.
Players leaders(store::Transaction& tables, const Context& context, store::Page page) {
  using game::Period;
  const auto today = game::local_date(context.now(), context.rules.daily_zone);
  Players all;
  std::set<std::pair<std::string, std::string>> seen;
  for (const auto& platform : context.platforms) {
    const auto add = [&](const auto& ranking) {
      for (const auto& entry : ranking) {
        if (seen.emplace(platform, entry.player.id).second)
          all.push_back({platform, entry.player.id});
      }
    };
    constexpr auto length = game::intent::ranking_length;
    for (const auto period : {Period::all_time, Period::month, Period::week, Period::today})
      add(tables.scores.top({{platform}, 0}, period, today, length));
    for (const auto date : {today, today - game::one_day})
      add(tables.daily_solvers.top({platform}, date, length));
  }
  all.erase(all.begin(), all.begin() + std::ssize(all | std::views::take(page.offset)));
  return all;
}

template <auto query>
Players from_directory(store::Transaction& tables, const Context& /*context*/, store::Page page) {
  return (tables.directory.*query)(page);
}

struct PlayerList {
  std::string_view name;
  Players (*read)(store::Transaction& tables, const Context& context, store::Page page);
};

constexpr auto player_lists = std::to_array<PlayerList>({
    {"new", from_directory<&store::Directory::with_unreviewed_names>},
    {"leaders", leaders},
    {"nicknames", from_directory<&store::Directory::with_nicknames>},
    {"rooms", from_directory<&store::Directory::in_rooms>},
    {"reviewed", from_directory<&store::Directory::ruled_on>},
    {"banned", from_directory<&store::Directory::banned>},
});

struct Hit {
  /// How many bytes the name or the id has besides those that were searched for.
  std::size_t surplus = 0;
  std::string platform;
  std::string id;
  /// Empty unless a name matched.
  std::string name;

  auto operator<=>(const Hit&) const = default;
};

/// `3f9a` for the key of `Player 3f9a` in any language, or of the tag alone. Otherwise empty.
std::string tag_in(const std::string& key, const Context& context) {
  constexpr std::size_t tag_size = 4;
  const std::string tag = key.substr(key.size() - std::min(key.size(), tag_size));
  if (tag.size() < tag_size || tag.find_first_not_of("0123456789abcdef") != tag.npos) return {};
  const auto is_shown_so = [&](const wording::Catalogue& catalogue) {
    return key == chat::key_of_text(catalogue.say("common.player", {{"tag", tag}}));
  };
  return key == tag || std::ranges::any_of(context.catalogues.all(), is_shown_so) ? tag : "";
}

/// It reads every name, since no index finds a part of one, and SQL does not fold Unicode.
std::vector<Hit> hits_for(const std::string& key, store::Transaction& tables,
                          const Context& context) {
  // An id is long, and a short text is in many by chance.
  constexpr std::size_t surplus_of_part_of_id = 1000;
  const std::string tag = tag_in(key, context);
  std::vector<Hit> hits;
  const auto weigh = [&](std::string platform, std::string id, std::string name) {
    const auto name_key = chat::key_of_text(name);
    const auto id_key = chat::key_of_text(id);
    if (name_key.find(key) != std::string::npos) {
      hits.push_back(
          {name_key.size() - key.size(), std::move(platform), std::move(id), std::move(name)});
    } else if (id_key == key || (!tag.empty() && context.tags.of(id) == tag)) {
      hits.push_back({0, std::move(platform), std::move(id)});
    } else if (id_key.find(key) != std::string::npos) {
      hits.push_back({surplus_of_part_of_id, std::move(platform), std::move(id)});
    }
  };
  tables.directory.for_each_name(context.rooms ? context.rooms->platform : "", weigh);
  std::ranges::sort(hits);
  return hits;
}

}  // namespace

std::vector<std::string> PlayerLists::names() {
  const auto names = std::views::transform(player_lists, &PlayerList::name);
  return {names.begin(), names.end()};
}

awaitable<PlayerPage> PlayerLists::list(const std::string& name, std::size_t offset) {
  const auto read_list = std::ranges::find(player_lists, name, &PlayerList::name)->read;
  return context_.read_at_length([this, read_list, offset](store::Transaction& tables) {
    const Players players = read_list(tables, context_, {offset, rows_to_read});
    PlayerPage page{.has_more = players.size() > page_size};
    for (const auto& who : players | std::views::take(page_size)) {
      const auto seat = tables.names.held_in({who.platform, who.room}, who.id);
      page.players.push_back(report_on(tables, context_, who, seat));
    }
    return page;
  });
}

awaitable<PlayerPage> PlayerLists::search(const std::string& text, std::size_t offset) {
  return context_.read_at_length(
      [this, key = chat::key_of_text(text), offset](store::Transaction& tables) {
        PlayerPage page;
        std::unordered_set<std::string> seen;
        for (const auto& [surplus, platform, id, name] : hits_for(key, tables, context_)) {
          if (!seen.insert(fmt::format("{}:{}", platform, id)).second || seen.size() <= offset)
            continue;
          page.has_more = page.players.size() == page_size;
          if (page.has_more) break;
          page.players.push_back(report_on(tables, context_, {platform, id}, name));
        }
        return page;
      });
}

}  // namespace bot24::service
