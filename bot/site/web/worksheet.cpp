#include <fmt/format.h>

#include <ranges>

#include "bot/async/number.hpp"
#include "bot/game/coach/coach.hpp"
#include "bot/game/deck/deck.hpp"
#include "bot/game/intent.hpp"
#include "bot/site/api/parameters.hpp"
#include "bot/site/web/files.hpp"
#include "bot/site/web/routes.hpp"
#include "bot/wording/levels.hpp"
#include "bot/wording/notation.hpp"

namespace bot24::site::web {
namespace {

/// Its `what` is the key of its text.
struct Refusal : std::invalid_argument {
  using std::invalid_argument::invalid_argument;
};

struct Sheet {
  game::Level level = game::Level::any;
  int count = game::intent::usual_worksheet_hands;
  std::uint64_t seed = 0;
};

/// What is printed, and the links beside it.
struct Contents {
  std::vector<game::Hand> hands;
  std::string name;
  std::string choices;
  std::string shortage;
};

Sheet read_sheet(const net::Form& query, game::Instant now) {
  constexpr std::int64_t fresh_seeds = 100'000;
  Sheet sheet{.seed = static_cast<std::uint64_t>(now.time_since_epoch().count() % fresh_seeds)};
  try {
    sheet.level = api::level_in(api::parameters_of(query)).value_or(sheet.level);
  } catch (const std::invalid_argument&) {
    throw Refusal{"web.sheet.bad_level"};
  }
  if (const auto count = query.find("count")) sheet.count = parse_number<int>(*count).value_or(0);
  if (sheet.count < 1 || sheet.count > game::intent::max_worksheet_hands) {
    throw Refusal{"web.sheet.bad_count"};
  }
  if (const auto text = query.find("seed")) {
    const auto seed = parse_number<std::uint64_t>(*text);
    if (!seed) throw Refusal{"web.sheet.bad_seed"};
    sheet.seed = *seed;
  }
  return sheet;
}

std::string level_name(game::Level level, const wording::Catalogue& catalogue) {
  return catalogue.say(fmt::format("web.{}", wording::key_of(level)));
}

std::string link_to(const Sheet& sheet, const std::string& language, const std::string& label,
                    bool is_current) {
  const auto address =
      fmt::format("?level={}&count={}&seed={}&language={}", game::name_of(sheet.level), sheet.count,
                  sheet.seed, net::url_encode(language));
  return fmt::format(R"(<a href="{}" aria-current="{}">{}</a>)", escaped(address), is_current,
                     escaped(label));
}

/// Links to the sheets that differ from this one in one choice.
std::string choices_beside(const Sheet& sheet, const wording::Catalogue& catalogue,
                           const wording::Catalogues& catalogues) {
  const auto& [level, count, seed] = sheet;
  const std::string& language = catalogue.language();
  std::string levels;
  for (const auto& [key, other] : wording::level_keys) {
    levels += link_to({other, count, seed}, language, level_name(other, catalogue), other == level);
  }
  std::string counts;
  for (const int other : {10, 20, 40, 60, 100}) {
    counts += link_to({level, other, seed}, language, std::to_string(other), other == count);
  }
  std::string rest =
      link_to({level, count, seed + 1}, language, catalogue.say("web.sheet.another"), false);
  for (const auto& other : catalogues.all()) {
    if (&other != &catalogue)
      rest += link_to(sheet, other.language(), other.say("web.page.language"), false);
  }
  return fmt::format("<p>{}</p><p>{}</p><p>{}</p>", levels, counts, rest);
}

Contents new_hands(const Sheet& sheet, const wording::Catalogue& catalogue,
                   const wording::Catalogues& catalogues) {
  const auto hands =
      game::deal_sheet(sheet.level, static_cast<std::size_t>(sheet.count), sheet.seed);
  return {hands,
          catalogue.say("web.sheet.which", {{"level", level_name(sheet.level, catalogue)},
                                            {"seed", std::to_string(sheet.seed)}}),
          choices_beside(sheet, catalogue, catalogues),
          std::ssize(hands) < sheet.count
              ? catalogue.say("web.sheet.no_more", {{"count", std::to_string(hands.size())}})
              : ""};
}

/// From `1.2.3.4-3.3.8.8`. Empty unless each is a card hand that makes 24.
std::vector<game::Hand> read_hands(std::string_view code) {
  std::vector<game::Hand> hands;
  for (const auto cards : std::views::split(code, '-')) {
    game::Hand& hand = hands.emplace_back();
    for (const auto card : std::views::split(cards, '.'))
      hand.push_back(parse_number<int>({card.begin(), card.end()}).value_or(0));
    std::ranges::sort(hand);
    if (!game::is_solvable_card_hand(hand)) return {};
  }
  return hands;
}

Contents given_hands(std::string_view code, const wording::Catalogue& catalogue) {
  const auto hands = read_hands(code);
  if (hands.empty() || std::ssize(hands) > game::intent::max_worksheet_hands) {
    throw Refusal{"web.sheet.bad_hands"};
  }
  return {hands, catalogue.say("web.sheet.missed")};
}

/// Each printed page has its own heading, with a line for the name.
std::string pages_of(const Contents& contents, const wording::Catalogue& catalogue) {
  constexpr std::size_t hands_to_a_page = 20;
  std::string pages;
  for (std::size_t first = 0; first < contents.hands.size(); first += hands_to_a_page) {
    std::string questions;
    for (const auto& hand :
         contents.hands | std::views::drop(first) | std::views::take(hands_to_a_page))
      questions +=
          fmt::format("<li><p><b>{}</b></p><hr><hr><hr><hr></li>\n", fmt::join(hand, "</b> <b>"));
    pages += filled_in("worksheet/questions.html", catalogue,
                       {{"which", escaped(contents.name)}, {"questions", questions}});
  }
  return pages;
}

net::Response sheet_for(const net::Form& query, const wording::Catalogue& catalogue,
                        const Site& site) try {
  const auto code = query.find("hands");
  const Contents contents =
      code ? given_hands(*code, catalogue)
           : new_hands(read_sheet(query, site.bot.now()), catalogue, site.bot.catalogues());
  std::string answers;
  for (const auto& hand : contents.hands)
    answers += fmt::format("<li>{}</li>\n",
                           wording::equation(game::taught_solution({hand}), game::usual_target));
  return html_response("worksheet/index.html", catalogue, {},
                       {{"choices", contents.choices},
                        {"shortage", escaped(contents.shortage)},
                        {"which", escaped(contents.name)},
                        {"pages", pages_of(contents, catalogue)},
                        {"answers", answers}});
} catch (const Refusal& refusal) {
  const auto cause =
      catalogue.say(refusal.what(), {{"max", std::to_string(game::intent::max_worksheet_hands)}});
  auto response =
      html_response("worksheet/refusal.html", catalogue, {}, {{"cause", escaped(cause)}});
  response.status = 400;
  return response;
}

awaitable<net::Response> serve_worksheet(Site& site, const net::Request& request) {
  const auto& catalogues = site.bot.catalogues();
  const auto language = request.query.find("language");
  co_return sheet_for(request.query,
                      language ? catalogues[*language] : preferred_catalogue(catalogues, request),
                      site);
}

}  // namespace

void add_worksheet_route(net::Router& router, Site& site) {
  add_call(router, site, "GET", "/worksheet", serve_worksheet);
}

}  // namespace bot24::site::web
