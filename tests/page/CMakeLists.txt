# The report's page, in Chromium.
add_test(NAME page.install COMMAND npm ci --ignore-scripts --no-audit --no-fund --prefer-offline
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
add_test(NAME page.browser COMMAND node --test page.test.js picture.test.js
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(page.install PROPERTIES LABELS slow FIXTURES_SETUP page)
set_tests_properties(page.browser PROPERTIES LABELS slow FIXTURES_REQUIRED page
  ENVIRONMENT SIGHTLINE=$<TARGET_FILE:sightline>)
