title: Statistics You Can Run
author: The Statistics You Can Run authors
copyright: "2027"
exclude_patterns: [".*", _build]

# Set this to your copy's address on GitHub, and each chapter gets Colab and Binder buttons.
repository:
  url: ""

execute:
  execute_notebooks: "off"

parse:
  myst_enable_extensions: [amsmath, colon_fence, dollarmath]

html:
  favicon: book/_static/favicon.svg

sphinx:
  config:
    # Jupyter Book's usual list, less the extensions whose scripts every page would load unused.
    extensions:
      - jupyter_book
      - myst_nb
      - sphinx_book_theme
      - sphinx_comments  # unused, but Jupyter Book always configures it
      - sphinx_copybutton
      - sphinx_external_toc
      - sphinx-mathjax-offline
      - tools.site.extension
    include_patterns: [book, book/*.md, chapters, chapters/*.ipynb, teaching, teaching/*.md, teaching/plans, teaching/plans/*.md]
    numfig: false  # nothing is numbered, and Sphinx would load every page to find that out
    html_static_path: [book/_static]
    html_css_files: [course.css]
    html_js_files: [course.js]
    html_context: {default_mode: auto}
    html_title: Statistics You Can Run
    html_scaled_image_link: false
    html_show_copyright: false
    language: en
    html_theme_options:
      navbar_persistent: []  # or there are two search boxes, and the phone menu does not open
      home_page_in_toc: true
      search_bar_text: Search the book
      use_download_button: true
      use_fullscreen_button: false
      pygments_light_style: a11y-high-contrast-light
      pygments_dark_style: a11y-high-contrast-dark
      footer_content_items: [extra-footer.html]
      extra_footer: Statistics You Can Run. Text CC BY 4.0, code MIT, data under their own licences.
