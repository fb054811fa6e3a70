published_zones: [drafts]
maps: [maps]
styles_file: shavit-styles.cfg
