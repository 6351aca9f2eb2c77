<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="things" tilewidth="24" tileheight="21" tilecount="8" columns="8">
 <image source="things.png" width="192" height="21"/>
</tileset>
