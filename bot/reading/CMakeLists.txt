bot24_library(reading HEADERS standard FOLDERS tokens parts recognisers LINKS bot24_wording)
target_link_libraries(bot24_reading PRIVATE PkgConfig::utf8proc)
