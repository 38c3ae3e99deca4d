#include "bot/wording/cards/picture.hpp"

#include <png.h>

#include <bot24/solver.hpp>

#include <algorithm>
#include <map>
#include <stdexcept>
#include <string_view>

#include "bot/game/basics.hpp"

namespace bot24::wording {

const std::map<std::string_view, std::string_view>& card_files();

namespace {

struct Point {
  std::size_t x = 0;
  std::size_t y = 0;
};

// The sheet has a row for each suit: ace to king, a blank card, and the ten digits. Every part
// comes with its background, so composing only copies.
constexpr Point card_size{200, 280};
constexpr Point digit_size{40, 64};
constexpr std::size_t suits = 4;
constexpr std::size_t blank_column = 13;
constexpr std::size_t digits_left = 14 * card_size.x;
constexpr std::size_t margin = 20;

/// One byte a pixel, each a place in the sheet's palette.
struct Bitmap {
  Point size;
  std::vector<png_byte> pixels;

  void copy(const Bitmap& source, Point from, Point extent, Point to) {
    for (std::size_t row = 0; row < extent.y; ++row) {
      std::copy_n(&source.pixels[((from.y + row) * source.size.x) + from.x], extent.x,
                  &pixels[((to.y + row) * size.x) + to.x]);
    }
  }
};

struct Sheet {
  Bitmap bitmap;
  std::vector<png_byte> palette;
  png_uint_32 colours = 0;
};

void require(int succeeded, const png_image& image) {
  if (succeeded == 0) throw std::runtime_error(image.message);
}

Sheet read_sheet() {
  const std::string_view file = card_files().at("sheet.png");
  png_image image{.version = PNG_IMAGE_VERSION};
  require(png_image_begin_read_from_memory(&image, file.data(), file.size()), image);
  image.format = PNG_FORMAT_RGB_COLORMAP;
  Sheet sheet{{{image.width, image.height}}};
  sheet.bitmap.pixels.resize(std::size_t{image.width} * image.height);
  sheet.palette.resize(std::size_t{3} * image.colormap_entries);
  require(
      png_image_finish_read(&image, nullptr, sheet.bitmap.pixels.data(), 0, sheet.palette.data()),
      image);
  sheet.colours = image.colormap_entries;
  return sheet;
}

void draw_card(Bitmap& picture, const Bitmap& sheet, int number, std::size_t place) {
  const Point corner{margin + (place * card_size.x), margin};
  const std::size_t row = (place % suits) * card_size.y;
  const bool in_deck = number >= 1 && number <= game::king;
  const std::size_t column = in_deck ? static_cast<std::size_t>(number - 1) : blank_column;
  picture.copy(sheet, {column * card_size.x, row}, card_size, corner);
  if (in_deck) return;

  const std::string digits = std::to_string(number);
  Point to{corner.x + ((card_size.x - (digits.size() * digit_size.x)) / 2),
           corner.y + ((card_size.y - digit_size.y) / 2)};
  for (const char digit : digits) {
    const auto value = static_cast<std::size_t>(digit - '0');
    picture.copy(sheet, {digits_left + (value * digit_size.x), row}, digit_size, to);
    to.x += digit_size.x;
  }
}

std::string encode(const Bitmap& picture, const Sheet& sheet) {
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(picture.size.x),
                  .height = static_cast<png_uint_32>(picture.size.y),
                  .format = PNG_FORMAT_RGB_COLORMAP,
                  .flags = PNG_IMAGE_FLAG_FAST,
                  .colormap_entries = sheet.colours};
  // Twice the pixels is more than the worst compression needs.
  png_alloc_size_t size = 2 * picture.pixels.size();
  std::string bytes(size, '\0');
  require(png_image_write_to_memory(&image, bytes.data(), &size, 0, picture.pixels.data(), 0,
                                    sheet.palette.data()),
          image);
  return bytes.substr(0, size);
}

}  // namespace

std::optional<std::string> draw_cards(const std::vector<int>& numbers) {
  if (solver::find_fault({numbers}) || std::ranges::min(numbers) < 0) return std::nullopt;
  static const Sheet sheet = read_sheet();
  Bitmap picture{{(numbers.size() * card_size.x) + (2 * margin), card_size.y + (2 * margin)}};
  const png_byte felt = sheet.bitmap.pixels.front();
  picture.pixels.assign(picture.size.x * picture.size.y, felt);
  for (std::size_t place = 0; place < numbers.size(); ++place) {
    draw_card(picture, sheet.bitmap, numbers[place], place);
  }
  return encode(picture, sheet);
}

}  // namespace bot24::wording
