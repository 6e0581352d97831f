builder_sources += files('chance_kind.c', 'layers.c', 'reach_kind.c', 'saved_listing.c', 'slice.c')
table_kinds += ['reach', 'chance']
